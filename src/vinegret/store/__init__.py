"""Every table's log, in SQLite or PostgreSQL."""
