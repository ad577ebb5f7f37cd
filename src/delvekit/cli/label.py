"""`delvekit label`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from rich.padding import Padding
from rich.text import Text
from typer import Argument, Option

from delvekit.cli import options
from delvekit.cli.output import console, print_json, styled
from delvekit.errors import DelvekitError, LimitError
from delvekit.files import read_text
from delvekit.labels import Label, label_report, parse_label, union
from delvekit.packs import load, loads
from delvekit.stats import Vocabulary


def command(
    texts: Annotated[
        list[str] | None, Argument(metavar="[TEXT]...", help='Labels, as "Bless; ATK: 1 morale".')
    ] = None,
    file: Annotated[
        Path | None, Option("--file", metavar="F", help="A text file of labels, one a line.")
    ] = None,
    ruleset: Annotated[
        Literal["d20", "percentile"] | None,
        Option("--ruleset", help="Know only this ruleset's words. The default is both."),
    ] = None,
    packs: options.Packs = None,
    as_json: options.Json = False,
) -> None:
    """Say what effect labels do, and warn of any part that will not work."""
    if not texts and file is None:
        raise DelvekitError('Give a label, as in: delvekit label "ATK: 2", or a list with --file.')
    vocabulary = _vocabulary(ruleset, packs)
    lines = [("", text) for text in texts or ()]
    if file is not None:
        numbered = enumerate(read_text(file).split("\n"), 1)
        lines += [(f"{file}:{number}: ", line) for number, line in numbered if line.strip()]
    labels = [_parse(place, text, vocabulary) for place, text in lines]
    if as_json:
        print_json([asdict(label_report(label)) for label in labels])
        return
    for (place, _), label in zip(lines, labels, strict=True):
        _show(place, label)
    if len(labels) != 1:
        faulty = sum(bool(label.warnings) for label in labels)
        console.print(f"{len(labels)} labels, {faulty or 'none'} with warnings.", style="bold")


def _vocabulary(ruleset: str | None, packs: list[Path] | None) -> Vocabulary:
    if packs and ruleset:
        raise DelvekitError("A pack names its own ruleset. Give --pack or --ruleset, not both.")
    if packs:
        return load(*packs).ruleset.vocabulary
    names = [ruleset] if ruleset else ["d20", "percentile"]
    return union([loads(f'ruleset = "{name}"').ruleset.vocabulary for name in names])


def _parse(place: str, text: str, vocabulary: Vocabulary) -> Label:
    try:
        return parse_label(text, vocabulary)
    except LimitError as error:
        raise LimitError(f"{place}{error}") from None


def _show(place: str, label: Label) -> None:
    heading = styled((label.text.replace("\t", " "), "bold"))
    for warning in label.warnings:
        heading.stylize("underline yellow", warning.start, warning.end)
    console.print(styled((place, "dim"), heading), soft_wrap=True)
    lines: list[Text] = []
    if label.canonical != label.text.strip():
        lines.append(styled(("Read as: ", "dim"), label.canonical))
    lines.append(styled(label.describe()))
    for warning in label.warnings:
        lines.append(styled((f"Warning, column {warning.start + 1}: ", "yellow"), warning.message))
        if warning.fix is not None:
            lines.append(styled(("Fix: ", "green"), warning.fix))
    for line in lines:
        console.print(Padding.indent(line, 2))
    console.print()
