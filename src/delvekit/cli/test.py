"""`delvekit test`."""

from typing import Annotated

import typer
from typer import Argument

from delvekit.cli import laboratory, options
from delvekit.cli.laboratory import Output, Session


def command(
    expectations: Annotated[
        list[str] | None,
        Argument(metavar="[EXPECTATION]...", help="Only these. The default is all."),
    ] = None,
    changes: laboratory.Changes = None,
    packs: options.Packs = None,
    seed: options.Seed = None,
    jobs: laboratory.Jobs = None,
    scheduler: laboratory.Scheduler = None,
    as_json: options.Json = False,
    csv: laboratory.Csv = None,
    html: laboratory.Html = None,
    force: laboratory.Force = False,
) -> None:
    """Check the expectations written in a pack, and exit with status 1 if any fails.

    The seed is 0 unless one is given, so only an edit can change the verdict.
    """
    output = Output(as_json, csv, html, force)
    session = Session(packs, None, changes, seed=seed, jobs=jobs, scheduler=scheduler)
    if not session.finish(lambda lab: lab.test(*expectations or ()), output).passed:
        raise typer.Exit(1)
