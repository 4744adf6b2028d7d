"""One sheet judged: its findings, the rulings on it, and the results that it holds."""
