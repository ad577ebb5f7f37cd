"""Write an RPG's rules once, as data; play them, run them and balance them on one engine."""
