"""Reading the sections that make a pack a game."""

from delvekit.packs.campaign.building import build
from delvekit.packs.campaign.definitions import Campaign, Difficulty, LootTable, Recruit
from delvekit.packs.campaign.spec import Sections

__all__ = ["Campaign", "Difficulty", "LootTable", "Recruit", "Sections", "build"]
