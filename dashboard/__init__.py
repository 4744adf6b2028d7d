"""The organiser's pages, and the server that shows them."""
