"""`delvekit export`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from delvekit.cli import importing, options
from delvekit.cli.output import console, print_json, styled
from delvekit.errors import DelvekitError
from delvekit.files import write_bytes
from delvekit.importers.table import export_table
from delvekit.importers.table.sheets import write_sheets


def command(
    out: Annotated[
        Path, Option("--out", "-o", metavar="FILE", help="A file ending .csv, .tsv or .xlsx.")
    ],
    paths: Annotated[
        list[Path] | None, Argument(metavar="[PACK]...", help="The same as --pack.")
    ] = None,
    packs: options.Packs = None,
    force: importing.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write a pack's creatures and items as a spreadsheet that `import table` reads back."""
    exported = export_table(options.load_packs([*(packs or ()), *(paths or ())]))
    if not exported.tables:
        raise DelvekitError("The pack has no creatures or items to export.")
    tables = exported.tables if out.suffix.lower() == ".xlsx" else exported.as_one()
    write_bytes(out, write_sheets(tables, out), overwrite=force)
    counts = {what: len(exported.tables.get(what, ())) for what in ("creatures", "items")}
    if as_json:
        skipped = [asdict(each) for each in exported.skipped]
        print_json({**counts, "skipped": skipped, "files": [str(out)]})
        return
    summary = f"Exported {importing.counted(counts)}"
    console.print(styled((summary, "bold green"), f" to {out}."), soft_wrap=True)
    if exported.skipped:
        keys = sorted({each.what.rpartition(": ")[2] for each in exported.skipped})
        console.print(
            f"These keys do not all fit in cells, and stay in the pack: {', '.join(keys)}. "
            "Import with --pack, and lay the result over the pack, to keep them."
        )
