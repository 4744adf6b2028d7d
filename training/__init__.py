"""Draws handwriting and sheets, and trains the models. The product never imports this."""
