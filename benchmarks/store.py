"""What saving one command costs, early and late in a long game: python benchmarks/store.py"""

import statistics
import tempfile
import time
from pathlib import Path

from delvekit.saves.store import Format, Store

COMMANDS = 10_000
FORMAT = Format("benchmark", 1)


def main() -> None:
    sheet = {f"stat-{n}": n for n in range(100)}
    times = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "save.sqlite")
        with Store.create(path, FORMAT, {}) as store:
            for n in range(COMMANDS):
                parts = {f"character/{c}": sheet | {"hp": n * (c == n % 6)} for c in range(6)}
                events = [{"type": "hit", "text": "The orc hits Mira for 7."}] * 4
                start = time.perf_counter()
                store.receipt(f"command-{n}")
                store.commit(parts, events, command_id=f"command-{n}")
                times.append((time.perf_counter() - start) * 1000)
        start = time.perf_counter()
        Store.open(path, FORMAT).close()
        opening = (time.perf_counter() - start) * 1000
    first, last = statistics.median(times[:100]), statistics.median(times[-100:])
    print(f"Median of the first 100 commands: {first:.2f} ms")
    print(f"Median of the last 100 of {COMMANDS:,}: {last:.2f} ms ({last / first:.2f}x)")
    print(f"99th percentile: {statistics.quantiles(times, n=100)[-1]:.2f} ms")
    print(f"Opening and checking the save: {opening:.0f} ms")


if __name__ == "__main__":
    main()
