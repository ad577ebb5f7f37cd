"""A batch of trials: the one piece of work, whether it runs here or on another machine."""

import pickle
import threading
import zlib
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

from delvekit.combat import Ledger
from delvekit.dice import SeededRolls
from delvekit.errors import DelvekitError
from delvekit.lab.detail import blocks, post
from delvekit.lab.scenario import Scenario
from delvekit.lab.totals import Totals
from delvekit.lab.trials import Key, Stage, Tally, play_trials
from delvekit.packs import Pack


@dataclass(frozen=True)
class Job:
    """Scenarios to play on the same dice. The first is the baseline, and alone has `detail`."""

    scenarios: tuple[Scenario, ...]
    seed: int
    detail: bool = False

    def stages(self, pack: Pack) -> list[Stage]:
        return [scenario.stage(pack) for scenario in self.scenarios]


@dataclass(frozen=True)
class Batch:
    totals: list[Totals]  # for each scenario
    seconds: float


def play_batch(job: Job, stages: list[Stage], start: int, stop: int) -> Batch:
    began = perf_counter()
    tallies = [Tally() for _ in stages]
    details: Counter[Key] = Counter()
    if job.detail:
        party, _ = stages[0].roster.muster(SeededRolls(0))
        for first, end in blocks(start, stop):
            ledger = Ledger()
            play_trials(stages, tallies, job.seed, first, end, ledger)
            post(ledger, end - first, len(party), details)
    else:
        play_trials(stages, tallies, job.seed, start, stop, None)
    totals = [Totals.of(tally) for tally in tallies]
    totals[0].sums.update(details)
    return Batch(totals, perf_counter() - began)


def parcel(thing: object) -> bytes:
    """A pack's source or a job, for a worker. Tactics go with it, even if they are lambdas."""
    import cloudpickle

    try:
        return zlib.compress(cloudpickle.dumps(thing), level=1)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise DelvekitError(
            f"A tactic or wound resolution of this pack cannot be sent to a worker: {error}. "
            "Keep live actors, packs and open files out of it, or use one job."
        ) from error


def work(source: bytes, job: bytes, start: int, stop: int) -> Batch:
    """What a worker is asked to do. It sets each pack and job up once for each of its threads."""
    return play_batch(*_set_up(source, job, threading.get_ident()), start, stop)


@lru_cache(16)
def _set_up(source: bytes, job: bytes, thread: int) -> tuple[Job, list[Stage]]:
    opened: Job = pickle.loads(zlib.decompress(job))
    return opened, opened.stages(_load(source, thread))


@lru_cache(16)
def _load(source: bytes, thread: int) -> Pack:
    pack: Pack = pickle.loads(zlib.decompress(source)).load()
    return pack
