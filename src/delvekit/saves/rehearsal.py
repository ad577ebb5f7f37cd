"""An import that is worked out on a twin of the table, so that another thread can do the work."""

from collections.abc import Mapping

from delvekit.packs import Pack
from delvekit.saves.store import Parts
from delvekit.saves.tracker import SavedTracker
from delvekit.tracker import Tracker
from delvekit.tracker.log import Entry

# The twin after the import, and what it asked to have stored.
Outcome = tuple[Tracker, Parts, list[Entry]]


class Rehearsal:
    """Only `run` may be called away from the table's own thread: it touches nothing but copies."""

    def __init__(self, saved: SavedTracker, pack: Pack) -> None:
        """`pack` is the one that the table was opened with."""
        self._pack = pack
        self._parts = saved.tracker.to_parts()
        self._log = saved.store.events()

    def run(self, files: Mapping[str, str]) -> Outcome:
        log = (Entry.from_data(data) for _, data in self._log)
        twin = Tracker.from_parts(self._pack, self._parts, log)
        kept: list[Outcome] = []
        twin.keeper = lambda parts, entries: kept.append((twin, parts, entries))
        twin.bring(files)
        (outcome,) = kept
        return outcome

    def adopt(self, saved: SavedTracker, outcome: Outcome) -> bool:
        """Store the import and put the twin in the table's place, unless the table has moved on."""
        twin, parts, entries = outcome
        if saved.store.last_event != len(self._log):
            return False
        twin.keeper = saved.tracker.keeper
        twin.keeper(parts, entries)
        saved.tracker = twin
        return True
