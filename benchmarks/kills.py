"""Kills a process at random moments of play and of tracking, and checks its save after each.

    python benchmarks/kills.py [--kills 200]

A twin in memory plays the same commands. After every kill the save must open, hold each command
that was acknowledged, and equal the twin at exactly that command or the next. It needs `fork`.
"""

import argparse
import hashlib
import json
import multiprocessing
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from delvekit.errors import DelvekitError
from delvekit.game import Game
from delvekit.packs import Pack, load
from delvekit.saves.game import SavedGame
from delvekit.saves.tracker import SavedTracker
from delvekit.tracker import Tracker
from delvekit.tracker.commands import read_command

SEED = 1
AHEAD = 20  # commands that the victim has left to send when it starts

# Each command that was accepted, and the whole state after it.
Script = Iterator[tuple[Any, object]]


@dataclass(frozen=True)
class Subject:
    create: Callable[[Path], Any]
    open: Callable[[Path], Any]
    state: Callable[[Any], object]
    script: Script


def play(pack: Pack, chance: random.Random) -> Script:
    game = Game(pack, seed=SEED, ready_made=True)
    yield None, game.snapshot()
    while True:
        legal = [each for each in game.legal() if each.type not in ("dismiss", "delete")]
        kind = chance.choice(sorted({each.type for each in legal}))
        onward = [each for each in legal if each.type in ("enter-maze", "move", "auto")]
        others = [each for each in legal if each.type == kind]
        command = chance.choice(onward if onward and chance.random() < 0.7 else others)
        game.send(command)
        yield command, game.snapshot()


def track(pack: Pack, chance: random.Random) -> Script:
    tracker = Tracker(pack, seed=SEED)
    yield None, tracker.to_parts()
    while True:
        ids = [each.id for each in tracker.view().combatants]
        who = chance.choice(ids or [1])
        wishes = [
            {"type": "add", "creature": chance.choice(list(pack.creatures))}
            if len(ids) < 8
            else {"type": "remove", "combatant": who},
            {"type": "next-turn"},
            {"type": "attack", "target": who},
            {"type": "heal", "target": who, "amount": "2d8"},
            {"type": "apply-effect", "combatants": [who], "label": "ATK: 1d4", "duration": 2},
            {"type": chance.choice(["undo", "redo"])},
        ]
        command = read_command(chance.choice(wishes))
        with suppress(DelvekitError):
            tracker.send(command)
            yield command, tracker.to_parts()


def victim(subject: Subject, path: Path, commands: list[Any], done: int, pipe: Connection) -> None:
    pipe.send(done)
    with subject.open(path) if path.exists() else subject.create(path) as saved:
        for number in range(done + 1, len(commands)):
            saved.send(commands[number], str(number))
            pipe.send(number)


def digest(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def run(name: str, subject: Subject, kills: int, path: Path) -> None:
    forking, chance = multiprocessing.get_context("fork"), random.Random(SEED)
    commands: list[Any] = []
    states: list[str] = []
    done = killed = unacknowledged = 0
    while killed < kills:
        while len(commands) <= done + AHEAD:
            command, state = next(subject.script)
            commands.append(command)
            states.append(digest(state))
        ours, theirs = forking.Pipe(duplex=False)
        process = forking.Process(target=victim, args=(subject, path, commands, done, theirs))
        process.start()
        theirs.close()
        for _ in range(chance.randint(1, 6)):  # After the first, it is still opening the file.
            acknowledged = ours.recv()
        time.sleep(chance.uniform(0, 0.005))
        process.kill()
        process.join()
        with suppress(EOFError), ours:
            while True:
                acknowledged = ours.recv()
        assert process.exitcode in (0, -9), f"{name}: the process failed by itself"
        killed += process.exitcode == -9
        if not path.exists() and not acknowledged:
            continue
        with subject.open(path) as saved:
            following = commands[acknowledged + 1 :][:1]
            extra = any(
                saved.store.receipt(str(acknowledged + 1), each.model_dump(mode="json"))
                for each in following
            )
            done = acknowledged + extra
            assert digest(subject.state(saved)) == states[done], f"{name}: command {done} is lost"
        unacknowledged += extra
    print(
        f"{name}: {kills} kills over {done} commands. Every save opened and none lost a command; "
        f"{unacknowledged} also held the one that was not yet acknowledged."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, pack = parser.parse_args().kills, load()
    subjects = {
        "Play": Subject(
            lambda path: SavedGame.create(path, pack, seed=SEED, ready_made=True),
            lambda path: SavedGame.open(path, pack),
            lambda saved: saved.game.snapshot(),
            play(pack, random.Random(SEED)),
        ),
        "Tracking": Subject(
            lambda path: SavedTracker.create(path, pack, seed=SEED),
            lambda path: SavedTracker.open(path, pack),
            lambda saved: saved.tracker.to_parts(),
            track(pack, random.Random(SEED)),
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, subject in subjects.items():
            run(name, subject, kills, Path(folder, name))


if __name__ == "__main__":
    main()
