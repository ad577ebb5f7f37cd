"""Other people's formats, turned into packs."""
