"""The combat tracker: commands in, events out, with undo and a view for the players."""
