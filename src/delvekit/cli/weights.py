"""`delvekit weights`."""

from typing import Annotated

from typer import Option

from delvekit.cli import laboratory, options
from delvekit.cli.laboratory import Output, Session, fights_option
from delvekit.lab.bench import WEIGHTS_FIGHTS


def command(
    encounters: laboratory.Encounters = None,
    of: Annotated[
        str, Option("--of", metavar="WHO", help="Whose stats: party, foes or a creature.")
    ] = "party",
    stats: Annotated[
        list[str] | None, Option("--stat", metavar="STAT", help="Only this stat. Repeatable.")
    ] = None,
    step: Annotated[
        int | None,
        Option("--step", metavar="N", help="Points to add. The default suits each stat."),
    ] = None,
    fights: Annotated[int, fights_option("Fights for each stat.")] = WEIGHTS_FIGHTS,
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
    """Measure what one point of each stat is worth, in win rate and in HP left."""
    output = Output(as_json, csv, html, force)
    fight = {"party": party, "foes": foes, "mode": mode, "map": map}
    session = Session(
        packs, encounters, changes, seed=seed, jobs=jobs, scheduler=scheduler, **fight
    )
    session.finish(lambda lab: lab.weights(of, stats or (), step=step, fights=fights), output)
