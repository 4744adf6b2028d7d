"""From a photo of a score sheet to published results."""
