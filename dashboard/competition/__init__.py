"""The tabs of a season's or a league's page."""
