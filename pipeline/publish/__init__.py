"""What is printed and published: score sheets, seating lists, and the results as a site, a PDF and spreadsheets."""
