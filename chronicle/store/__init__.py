"""The store: sources, their statements and their patients, in SQLite."""
