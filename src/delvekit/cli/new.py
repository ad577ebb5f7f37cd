"""`delvekit new`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from delvekit.cli import importing, options
from delvekit.cli.output import console, print_json, styled
from delvekit.files import read_text, write_files
from delvekit.packs import BUNDLED
from delvekit.packs.schema import schema_text

STARTER = BUNDLED.parent / "starter"


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make the pack in.")],
    force: importing.Force = False,
    as_json: options.Json = False,
) -> None:
    """Start a pack: a small, commented dungeon that is ready to play and to change."""
    files = {path.name: read_text(path) for path in sorted(STARTER.glob("*.toml"))}
    written = write_files(folder, files | {"pack.schema.json": schema_text()}, overwrite=force)
    if as_json:
        print_json({"files": [str(path) for path in written]})
        return
    made = styled((f"Made a pack in {folder}", "bold green"), f": {', '.join(files)}.\n")
    console.print(made, soft_wrap=True)
    pack = shlex.quote(str(folder))
    for purpose, words in (
        ("Play it", f"serve --pack {pack}"),
        ("Watch a fight", f"fight --pack {pack}"),
        ("Check your edits", f"check {pack}"),
    ):
        console.print(styled(f"  {purpose:<18}", (f"delvekit {words}", "cyan")), soft_wrap=True)
