"""`delvekit tune`."""

from typing import Annotated

from typer import Option

from delvekit.cli import laboratory, options
from delvekit.cli.laboratory import Output, Session, fights_option, parse_rate
from delvekit.lab.bench import TUNE_FIGHTS


def command(
    vary: Annotated[
        str, Option("--vary", metavar="PATH", help='As "goblin.max_hp", or "foes.count".')
    ],
    win_rate: Annotated[
        str,
        Option("--win-rate", metavar="RATE", help="The party's wanted win rate, as 0.75 or 75%."),
    ],
    encounters: laboratory.Encounters = None,
    between: Annotated[
        tuple[int, int] | None,
        Option("--between", metavar="LOW HIGH", help="Try only these values."),
    ] = None,
    fights: Annotated[int, fights_option("The most fights at one value.")] = TUNE_FIGHTS,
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
    """Find the value of a stat, or the number of foes, that comes nearest to a win rate."""
    wanted = parse_rate(win_rate, "--win-rate")
    output = Output(as_json, csv, html, force)
    fight = {"party": party, "foes": foes, "mode": mode, "map": map}
    session = Session(
        packs, encounters, changes, seed=seed, jobs=jobs, scheduler=scheduler, **fight
    )
    session.finish(lambda lab: lab.tune(vary, wanted, between=between, fights=fights), output)
