"""Lines as they are being worded. A reader who wants only their text pays for no explanation."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from delvekit.narration.lines import Explanation, LogLine, Role, Span, Tone

Why = Callable[[], Explanation | None]


class Mark:
    """Words that will be a span of their own."""

    def __init__(self, text: str, role: Role, why: Why | None = None) -> None:
        self.text = text
        self.role = role
        self.why = why


Piece = str | Mark | list["Piece"]


class Draft:
    """What `finish` makes a `LogLine` of."""

    def __init__(self, tone: Tone, pieces: list[Piece], depth: int = 0, step: str = "") -> None:
        self.tone = tone
        self.pieces = pieces
        self.depth = depth
        self.step = step

    @property
    def text(self) -> str:
        return _text(self.pieces)

    def finish(self) -> LogLine:
        """Neighbouring strings become one span, and each number gets its explanation."""
        spans: list[Span] = []
        for is_plain, run in groupby(_flat(self.pieces), lambda piece: isinstance(piece, str)):
            if is_plain:
                spans.append(Span(_text(list(run))))
            else:
                spans += [_span(mark) for mark in run if isinstance(mark, Mark)]
        return LogLine(self.tone, tuple(spans), self.depth, self.step)


def say(tone: Tone, *pieces: Piece, depth: int = 0, step: str = "") -> Draft:
    """A line from strings, marks and lists of them."""
    return Draft(tone, list(pieces), depth, step)


def listing(pieces: list[Piece], last: str = " and ") -> list[Piece]:
    """The pieces as "a, b and c"."""
    if len(pieces) < 2:
        return pieces
    return [[[piece, ", "] for piece in pieces[:-2]], pieces[-2], last, pieces[-1]]


def _text(pieces: list[Piece]) -> str:
    text = ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
        else:
            text += piece.text if isinstance(piece, Mark) else _text(piece)
    return text


def _flat(pieces: list[Piece]) -> list[str | Mark]:
    flat: list[str | Mark] = []
    for piece in pieces:
        flat += _flat(piece) if isinstance(piece, list) else [piece] if piece else []
    return flat


def _span(mark: Mark) -> Span:
    return Span(mark.text, mark.role, mark.why() if mark.why else None)
