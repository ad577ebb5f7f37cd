import csv
import re
from html.parser import HTMLParser

import pytest

from delvekit.packs.writing import dumps

NAME = '=1+1 <script>alert("x")</script> [bold]{{7*7}}'
EXPERIMENTS = {
    "simulate": ["--detail", "-n", 30],
    "compare": ["--variant", "troll.labels+=<i>Rage</i>; DMG: 5", "-n", 30],
    "weights": ["-n", 3],
    "sweep": ["--vary", "troll.max_hp=40..70:10", "-n", 3],
    "tune": ["--vary", "troll.max_hp", "--win-rate", "50%", "-n", 20],
    "test": [],
}


@pytest.fixture
def lab(delvekit, tmp_path):
    """Runs a command on a pack where a knight beats a troll, and whose names are not plain."""
    tables = {
        "ruleset": "percentile",
        "actions": {"blow": {"name": NAME, "damage": "physical 10", "automatic": True}},
        "creatures": {
            "knight": {
                "name": NAME,
                "stats": {"max_hp": 50, "initiative": 50},
                "actions": ["blow"],
            },
            "troll": {"stats": {"max_hp": 30}, "actions": ["blow"]},
        },
        "encounters": {"bridge": {"name": NAME, "party": ["knight"], "foes": ["troll"]}},
        "expectations": {NAME: {"encounter": "bridge", "win_rate": {"min": 90}}},
    }
    pack = tmp_path / "pack.toml"
    pack.write_text(dumps(tables))
    return lambda *words: delvekit(*words, "--pack", pack)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("mode", ["turns", "grid", "realtime"])
def test_simulate_gives_its_counts_as_json(lab, mode):
    result = lab("simulate", "-n", 7, "--mode", mode, "--json").json
    assert result["fights"] == result["party_wins"] + result["foe_wins"] + result["draws"] == 7
    assert result["attacks"] >= 35
    assert result["seconds"] > 0
    assert result["win_rate"] == {"estimate": 1, "low": pytest.approx(0.6457, abs=1e-4), "high": 1}


def test_tune_gives_the_value_and_its_win_rate_as_json(lab):
    result = lab(
        "tune", "bridge", "--vary", "troll.max_hp", "--win-rate", 0, "-n", 9, "--json"
    ).json
    assert (result["value"], result["win_rate"]["estimate"]) == (51, 0)


@pytest.mark.parametrize("command", EXPERIMENTS)
def test_names_stay_text_in_the_terminal_the_html_and_the_csv(lab, tmp_path, command):
    sheet, report = tmp_path / "out.csv", tmp_path / "out.html"
    run = lab(command, *EXPERIMENTS[command], "--csv", sheet, "--html", report)
    assert (run.status, run.err) == (0, "")
    assert "[bold]" in run.out
    page = Page(report.read_text())
    assert NAME in page.text
    assert not page.tags & {"script", "link", "img", "iframe"}
    assert not page.attributes & {"src", "href"}
    assert not re.search(r"url\(|@import", page.text)
    header, *rows = csv.reader(sheet.read_text("utf-8-sig").splitlines())
    assert rows
    assert all(len(row) == len(header) for row in rows)
    assert not [cell for row in rows for cell in row if re.match(r"[=+@]|-\D", cell)]


def test_a_sweep_is_a_row_for_each_point_in_csv_and_a_heat_map_on_screen(lab, tmp_path):
    vary = ["--vary", "troll.max_hp=50,60", "--vary", "knight.armour=0,5"]
    run = lab("sweep", *vary, "-n", 2, "--csv", tmp_path / "out.csv")
    assert re.search(r"50 +100 +100\s+60 +0 +100", run.out)
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [(r["troll.max_hp"], r["knight.armour"], r["Win rate"]) for r in rows] == [
        *[("50", "0", "1.0"), ("50", "5", "1.0"), ("60", "0", "0.0"), ("60", "5", "1.0")]
    ]


def test_a_file_is_overwritten_only_by_force(lab, tmp_path):
    (report := tmp_path / "out.html").write_text("mine")
    refused = lab("simulate", "-n", 10**9, "--html", report)
    assert (refused.status, report.read_text()) == (2, "mine")
    assert lab("simulate", "-n", 2, "--html", report, "--force").status == 0
    assert report.read_text().startswith("<!doctype html>")


def test_a_broken_expectation_fails_with_status_1(lab):
    run = lab("test", "--set", "troll.max_hp=99")
    assert run.status == 1
    assert "FAIL" in run.out


def test_the_worst_loss_is_replayed_as_its_trial_is(delvekit, examples):
    run = ["simulate", "--pack", examples / "reference.toml", "--seed", 3]
    whole = delvekit(*run, "-n", 20, "--replay", "worst", "--json").json
    assert whole["replay"]["winner"] == "foes"
    assert delvekit(*run, "--replay", whole["worst_trial"], "--json").json == {
        "replay": whole["replay"]
    }
    assert "Round 2" in delvekit(*run, "--replay", whole["worst_trial"]).out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate --replay 3", "--seed"),
        ("simulate --replay best --seed 1", '"worst"'),
        ("simulate --target-error 5", "0.01 or 1%"),
        ("simulate --target-error x", "Give a number"),
        ("simulate -n 0", "at least 1"),
        ("compare", "--variant"),
        ("weights --of dragon", 'no combatant "dragon"'),
        ("weights --stat tactic", 'no stat "tactic"'),
        ("sweep --vary a.b=1 --vary a.c=1 --vary a.d=1", "one or two"),
        ("test nothing", 'no expectation "nothing"'),
    ],
)
def test_bad_input_exits_with_status_2(lab, words, message):
    run = lab(*words.split())
    assert run.status == 2
    assert message in run.err
