"""Roster, seating, rulings and standings. Knows nothing of pixels or SQL."""
