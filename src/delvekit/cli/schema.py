"""`delvekit schema`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from delvekit.cli import importing, options
from delvekit.cli.output import console, print_json
from delvekit.files import write_text
from delvekit.packs.schema import schema_text


def command(
    out: Annotated[
        Path | None,
        Option("--out", "-o", metavar="FILE", help="Write it here, and not to standard output."),
    ] = None,
    force: importing.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write the JSON Schema of packs, which gives an editor completion and help.

    Name it on the first line of a pack's file: `#:schema ./pack.schema.json`.
    """
    if out is None:
        sys.stdout.write(schema_text())
        return
    write_text(out, schema_text(), overwrite=force)
    if as_json:
        print_json({"files": [str(out)]})
    else:
        console.print(f"Wrote {out}.", soft_wrap=True)
