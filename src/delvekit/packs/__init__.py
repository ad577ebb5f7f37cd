"""Reading and checking content."""

from delvekit.packs.loading import BUNDLED, Source, load, loads
from delvekit.packs.pack import Pack

__all__ = ["BUNDLED", "Pack", "Source", "load", "loads"]
