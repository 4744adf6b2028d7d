"""What stands between the network and the pages: settings, access codes, limits and the plain routes."""
