"""Typed files, CSV or XLSX, as people save them: score sheets, rosters, seatings and handed-in totals."""
