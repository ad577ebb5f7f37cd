"""The dungeon crawler, headless: commands in, events out."""
