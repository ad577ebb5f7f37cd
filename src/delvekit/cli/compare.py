"""`delvekit compare`."""

from typing import Annotated

from typer import Option

from delvekit.cli import laboratory, options
from delvekit.cli.laboratory import Output, Session, fights_option
from delvekit.lab.bench import COMPARE_FIGHTS


def command(
    encounters: laboratory.Encounters = None,
    variants: Annotated[
        list[str] | None,
        Option(
            "--variant",
            metavar="CHANGE",
            help='As "guard.tactic=weakest". Join changes with " & ". Repeatable.',
        ),
    ] = None,
    fights: Annotated[int, fights_option("Fights for each variant.")] = COMPARE_FIGHTS,
    party: options.Party = None,
    foes: options.Foes = None,
    mode: options.Mode = "turns",
    map: options.Map = None,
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
    """Set variants of a fight beside it, on the same dice, with an interval on each difference."""
    output = Output(as_json, csv, html, force)
    fight = {"party": party, "foes": foes, "mode": mode, "map": map}
    session = Session(
        packs, encounters, changes, seed=seed, jobs=jobs, scheduler=scheduler, **fight
    )
    session.finish(lambda lab: lab.compare(*variants or (), fights=fights), output)
