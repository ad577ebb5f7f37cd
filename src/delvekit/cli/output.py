"""Printing for people and for scripts. Nothing here reads markup, so users' text stays text."""

import json
import re
import sys
from collections.abc import Iterable
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from delvekit.errors import DelvekitError

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_EIGHTHS = " ▏▎▍▌▋▊▉"


def printable(text: str) -> str:
    """Text without control characters, which a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


class _LiteralConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(printable(text), **options)


console: Console = _LiteralConsole(markup=False, emoji=False, highlight=False)
errors: Console = _LiteralConsole(markup=False, emoji=False, highlight=False, stderr=True)


def styled(*parts: str | tuple[str, str] | Text) -> Text:
    """One line from plain strings and (string, style) pairs."""
    line = Text()
    for part in parts:
        if isinstance(part, Text):
            line.append_text(part)
        else:
            words, style = (part, "") if isinstance(part, str) else part
            line.append(printable(words), style)
    return line


def table(*columns: str, title: str = "") -> Table:
    """A table in the house style. A column whose heading starts with ">" is aligned right."""
    result = Table(
        title=styled((title, "bold")) if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        min_width=len(title) or None,
    )
    for heading in columns:
        right = heading.startswith(">")
        result.add_column(
            heading.removeprefix(">"), justify="right" if right else "left", overflow="fold"
        )
    return result


def bar(share: float, width: int = 30, style: str = "cyan") -> Text:
    """A horizontal bar that fills `share` (0 to 1) of its width."""
    if not console.encoding.startswith("utf"):
        return Text("#" * round(share * width), style)
    whole, eighths = divmod(round(share * width * 8), 8)
    return Text(("█" * whole + _EIGHTHS[eighths]).rstrip(), style)


def print_json(document: object) -> None:
    """Write the one JSON document of a command's output."""
    sys.stdout.write(json.dumps(document, indent=2) + "\n")


def warn(messages: Iterable[object]) -> None:
    """Write warnings to standard error, where they do not disturb JSON."""
    for message in messages:
        errors.print(styled(("Warning: ", "bold yellow"), str(message)), soft_wrap=True)


def report_error(error: DelvekitError) -> None:
    """Write an error to standard error, unwrapped so that paths stay whole."""
    errors.print(styled(("Error: ", "bold red"), str(error)), soft_wrap=True)
