"""Storage: one SQLite file for each game or tracker, written after every command."""
