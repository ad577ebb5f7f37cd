import json

import pytest

KEEP = {
    "width": 5,
    "height": 1,
    "tilewidth": 16,
    "tileheight": 16,
    "layers": [
        {"name": name, "width": 5, "height": 1, "data": data}
        for name, data in [
            ("Walls", [0, 0, 1, 0, 0]),
            ("Party", [1, 0, 0, 0, 0]),
            ("Foes", [0, 0, 0, 0, 1]),
        ]
    ],
}


@pytest.mark.parametrize("mode", ["grid", "realtime"])
def test_an_imported_wall_keeps_the_sides_apart_in_a_fight(delvekit, examples, tmp_path, mode):
    (tmp_path / "keep.tmj").write_text(json.dumps(KEEP))
    imported = delvekit("import", "tiled", tmp_path / "keep.tmj", "-o", tmp_path / "out", "--json")
    assert (imported.json["maps"], imported.json["creatures"]) == (1, 0)

    packs = ["--pack", examples / "snake.toml", "--pack", tmp_path / "out"]
    how = [*packs, "--foes", "snake", "--map", "keep", "--mode", mode, "--json"]
    assert delvekit("fight", *how).json["winner"] == "draw"
    assert delvekit("simulate", *how, "-n", "3", "--jobs", "1").json["draws"] == 3


def test_a_broken_map_exits_with_status_2_and_writes_nothing(delvekit, tmp_path):
    (tmp_path / "keep.tmj").write_text(json.dumps(KEEP | {"width": 4}))
    result = delvekit("import", "tiled", tmp_path / "keep.tmj", "-o", tmp_path / "out")
    assert result.status == 2
    assert 'layer "Walls": it is larger than the map' in " ".join(result.err.split())
    assert not (tmp_path / "out").exists()
