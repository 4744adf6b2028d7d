"""What the dashboard and the command line can do. A tournament is named by the path of its file."""
