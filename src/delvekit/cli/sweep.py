"""`delvekit sweep`."""

from typing import Annotated

from typer import Option

from delvekit.cli import laboratory, options
from delvekit.cli.laboratory import Output, Session, fights_option
from delvekit.lab.bench import SWEEP_FIGHTS
from delvekit.lab.search import parse_axes


def command(
    vary: Annotated[
        list[str],
        Option(
            "--vary",
            metavar="RANGE",
            help='As "goblin.max_hp=40..100", with ":5" for a step. Twice for a heat map.',
        ),
    ],
    encounters: laboratory.Encounters = None,
    fights: Annotated[int, fights_option("Fights at each point.")] = SWEEP_FIGHTS,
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
    """Plot the win rate over a range of one value, or of two."""
    axes = parse_axes(vary)
    output = Output(as_json, csv, html, force)
    fight = {"party": party, "foes": foes, "mode": mode, "map": map}
    session = Session(
        packs, encounters, changes, seed=seed, jobs=jobs, scheduler=scheduler, **fight
    )
    session.finish(lambda lab: lab.sweep(axes, fights=fights), output)
