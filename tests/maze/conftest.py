import pytest

from delvekit.maze import Explorer
from delvekit.packs import loads

CONTENT = """
ruleset = "percentile"
actions.bite = { damage = "physical 1-4" }
actions.spikes = { automatic = true, damage = "physical 1-4" }
creatures.rat = { stats = { max_hp = 3 }, actions = ["bite"] }
encounters.rats = { party = ["rat"], foes = ["2 rat"] }
encounters.rat = { party = ["rat"], foes = ["rat"] }
items.gem = { price = 5 }
"""


@pytest.fixture
def floors():
    """A pack of floors f1, f2..., each given as its map and then its other keys."""

    def load(*texts):
        tables = []
        for depth, text in enumerate(texts, 1):
            lines = [line.strip() for line in text.splitlines() if line.strip()]
            drawn = "\n".join(line for line in lines if line[0] in "+|")
            rest = "\n".join(line for line in lines if line[0] not in "+|")
            picture = f"map = '''\n{drawn}\n'''" if drawn else ""
            tables.append(f"[floors.f{depth}]\ndepth = {depth}\n{picture}\n{rest}\n")
        return loads(CONTENT + "".join(tables))

    return load


@pytest.fixture
def explore(floors):
    """A party at the gate of those floors, facing the first way out clockwise from north."""

    def enter(*texts):
        explorer = Explorer(floors(*texts).floors)
        explorer.enter("gate")
        return explorer

    return enter
