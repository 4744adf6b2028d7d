"""One SQLite file for each tournament: its schema, its log and its backups."""
