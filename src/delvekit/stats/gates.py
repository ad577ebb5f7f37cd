"""What must be true for a bonus to count."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from delvekit.stats.bearer import Bearer

HEALTHY: Final = 0
WOUNDED: Final = 1
BLOODIED: Final = 2

_WORD: Final = re.compile(r"[^\W_]+")


def whole_words(text: str) -> str:
    """Text in a form where `in` matches whole words, in any case."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def band(hp: int, max_hp: int) -> int:
    """HEALTHY, WOUNDED or BLOODIED: all that a gate can see of hit points."""
    return HEALTHY if hp >= max_hp else WOUNDED if hp * 2 > max_hp else BLOODIED


class Gate:
    """A test that never passes; its subclasses may. `text` is how a breakdown names it."""

    def __init__(self, text: str, cause: str = "gate") -> None:
        self.text = text
        self.cause = cause
        # Its answer follows from the two actors' profiles and health, so it can be remembered.
        self.foreseeable = True

    def holds(self, bearer: Bearer, other: Bearer | None) -> bool:
        return False


class Conditional(Gate):
    """An IF, which tests the bearer, or an IFT (`on_target`), which tests the other actor."""

    def __init__(self, text: str, on_target: bool) -> None:
        super().__init__(text)
        self.on_target = on_target

    def holds(self, bearer: Bearer, other: Bearer | None) -> bool:
        if not self.on_target:
            return self.fits(bearer, other)
        return other is not None and self.fits(other, bearer)

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        raise NotImplementedError


class Health(Conditional):
    def __init__(self, text: str, on_target: bool, state: int) -> None:
        super().__init__(text, on_target)
        self.state = state

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        if who.measuring:  # Health is measured against maximum HP, so it cannot decide that.
            return False
        if self.state == WOUNDED:
            return who.hp < who.max_hp
        if self.state == BLOODIED:
            return who.hp + who.hp <= who.max_hp
        return who.hp >= who.max_hp


class Marked(Conditional):
    """Any of some marks: conditions, or CUSTOM components."""

    def __init__(self, text: str, on_target: bool, marks: Iterable[str]) -> None:
        super().__init__(text, on_target)
        self.marks = tuple(marks)

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        return not who.marks(other).isdisjoint(self.marks)


class SpecificType(Conditional):
    """Any of some names, as whole words of the race or the name."""

    def __init__(self, text: str, on_target: bool, names: Iterable[str]) -> None:
        super().__init__(text, on_target)
        self.names = tuple(whole_words(name) for name in names if _WORD.search(name))
        self.foreseeable = not any(word.isdigit() for name in self.names for word in name.split())

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        kin = who.traits.kin
        for name in self.names:  # noqa: SIM110 (a generator would allocate in the attack loop)
            if name in kin:
                return True
        return False


class CreatureType(Conditional):
    def __init__(self, text: str, on_target: bool, types: Iterable[str]) -> None:
        super().__init__(text, on_target)
        self.types = tuple(whole_words(name) for name in types)

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        return any(name in who.traits.type_words for name in self.types)


class Alignment(Conditional):
    """Any of some alignments, whole ("chaotic evil") or on one axis ("evil")."""

    def __init__(self, text: str, on_target: bool, alignments: Iterable[str]) -> None:
        super().__init__(text, on_target)
        self.alignments = tuple(whole_words(name) for name in alignments)

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        return any(name in who.traits.alignment_words for name in self.alignments)


class Size(Conditional):
    """Any of some sizes. A comparison such as `>= large` is spelled out by whoever parses it."""

    def __init__(self, text: str, on_target: bool, sizes: Iterable[str]) -> None:
        super().__init__(text, on_target)
        self.sizes = tuple(size.casefold() for size in sizes)

    def fits(self, who: Bearer, other: Bearer | None) -> bool:
        return who.traits.size in self.sizes


class Difficulty(Gate):
    def __init__(self, difficulties: Iterable[str]) -> None:
        self.difficulties = tuple(difficulties)
        super().__init__("difficulty " + " or ".join(self.difficulties))

    def holds(self, bearer: Bearer, other: Bearer | None) -> bool:
        return bearer.world.difficulty in self.difficulties


class Flag(Gate):
    def __init__(self, flag: str) -> None:
        super().__init__("flag " + flag)
        self.flag = flag
        self.foreseeable = False

    def holds(self, bearer: Bearer, other: Bearer | None) -> bool:
        return self.flag in bearer.world.flags


class Targets(Gate):
    """Only against the actors with these ids."""

    def __init__(self, ids: Iterable[int]) -> None:
        super().__init__("its targets", "targets")
        self.ids = tuple(ids)
        self.foreseeable = False

    def holds(self, bearer: Bearer, other: Bearer | None) -> bool:
        return other is not None and other.id in self.ids


class Watch(Gate):
    """The last gate of an effect that is skipped or ends on use: notes that it was called on."""

    def __init__(self, skipping: bool) -> None:
        super().__init__("Skip", "skip")
        self.skipping = skipping
        self.used = False
        self.foreseeable = False

    def holds(self, bearer: Bearer, other: Bearer | None) -> bool:
        self.used = True
        return not self.skipping
