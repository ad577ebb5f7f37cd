"""Reading the sections that make a pack a game."""

from delvekit.packs.campaign.spec import Sections

__all__ = ["Sections"]
