"""The combat tracker: commands in, events out, with undo and a view for the players."""

from delvekit.tracker import commands, views
from delvekit.tracker.commands import Command
from delvekit.tracker.tracker import Tracker
from delvekit.tracker.views import Event, PlayerView, View

__all__ = ["Command", "Event", "PlayerView", "Tracker", "View", "commands", "views"]
