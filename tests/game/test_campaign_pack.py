import pytest

from delvekit.errors import DelvekitError, PackError
from delvekit.game import Game, commands
from delvekit.packs import loads

SMALLEST = """
ruleset = "{ruleset}"
[campaign]
[races.human]
[classes.fighter]
per_level = {{ max_hp = 9 }}
[items.hat]
slot = "head"
price = 3
[floors.only]
depth = 1
legend.g.goal = true
map = '''
+---+---+
| <   g |
+---+---+
'''
"""


def member(**keys):
    return {"campaign": {"party": [{"name": "Ash", "race": "human", "class": "fighter", **keys}]}}


@pytest.mark.parametrize("ruleset", ["percentile", "d20"])
def test_a_race_a_class_and_a_floor_are_a_whole_game(ruleset):
    game = Game(loads(SMALLEST.format(ruleset=ruleset)), seed=0)
    game.send(commands.Create(name="Ash", race="human", class_id="fighter"))
    game.send(commands.Buy(character="c1", ware="hat", equip=True))
    assert game.view.sheet("c1").member.hp == 9
    game.send(commands.Enter())
    game.send(commands.Move())
    assert (game.won, game.gold) == (True, 97)


def test_a_pack_with_no_campaign_is_not_a_game():
    with pytest.raises(DelvekitError, match=r"Give it a \[campaign\] table"):
        Game(loads('ruleset = "d20"'), seed=0)


def test_an_unknown_difficulty_gets_the_nearest(burrow):
    with pytest.raises(DelvekitError, match='Did you mean "hard"'):
        Game(burrow(), seed=0, difficulty="hrad")


def test_an_empty_campaign_is_told_all_that_it_lacks():
    with pytest.raises(PackError) as caught:
        loads('ruleset = "d20"\n[campaign]')
    assert all(f"needs a {what}" in str(caught.value) for what in ("race", "class", "maze"))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("depth = 1", 'depth = "1"'),
        ("[races.human]", "[races]\nhuman = 1"),
        ("[classes.fighter]\nper_level = { max_hp = 9 }", "[classes]\nfighter = 1"),
    ],
)
def test_a_faulty_floor_race_or_class_is_not_also_called_missing(right, wrong):
    with pytest.raises(PackError) as caught:
        loads(SMALLEST.format(ruleset="d20").replace(right, wrong))
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize(
    ("layer", "key", "words"),
    [
        ({"city": {"sell": 101}}, "city.sell", "100"),
        ({"city": {"stock": [{"items": "swrod"}]}}, "city.stock", 'Did you mean "sword"?'),
        ({"items": {"bow": {"price": 0}}}, "city.stock", "has no price"),
        ({"loot": {"hoard": {"items": {"rign": 1}}}}, "loot.hoard.items", 'mean "ring"?'),
        ({"loot": {"hoard": {"gold": "lots"}}}, "loot.hoard.gold", "lots"),
        ({"loot": {"hoard": {"dropped_by": "rats"}}}, "loot.hoard.dropped_by", 'mean "rat"?'),
        ({"floors": {"deep": {"legend": {"B": {"loot": "horde"}}}}}, "floors.deep", '"hoard"?'),
        ({"campaign": {"hero": "hreo"}}, "campaign.hero", 'mean "hero"?'),
        ({"campaign": {"difficulty": "easy"}}, "campaign.difficulty", "no difficulty"),
        ({"campaign": {"formation": "wedge"}}, "campaign.formation", "no formation"),
        ({"campaign": {"notice": "wisdon"}}, "campaign.notice", 'mean "wisdom"?'),
        ({"campaign": {"defend": "bless"}}, "campaign.defend", "Anyone must be able"),
        ({"campaign": {"field": {"smite": "recall"}}}, "campaign.field.smite", "aimed at a foe"),
        ({"campaign": {"party_size": 2}}, "campaign.party", "the limit is 2"),
        (member(race="elf"), "campaign.party", "takes 9 points"),
        (member(race="orc"), "campaign.party", "no playable race"),
        (member(name=""), "campaign.party", "needs a name"),
        (member(equipment="potion"), "campaign.party", "cannot equip"),
        (member(equipment=["sword", "axe"]), "campaign.party", "two things"),
    ],
)
def test_a_fault_in_a_campaign_is_named_with_its_key(burrow, layer, key, words):
    with pytest.raises(PackError) as caught:
        burrow(**layer)
    (problem,) = caught.value.problems
    assert problem.key.startswith(key)
    assert words in str(problem)


def test_a_cure_class_with_no_fee_is_warned_of(burrow):
    assert burrow().warnings == []
    (warning,) = burrow(effects={"rash": {"cure": "scalp"}}).warnings
    assert warning.key == "effects.rash.cure"


def test_soul_and_wounds_are_the_pack_s_to_set(start):
    play = start({"campaign": {"soul": {"death": 20, "revival_wounds": 1}}})
    play.ash.set_pool("hp", 1)
    play.walk("SN")
    play.do("climb")
    play.do("revive", 80, character="c1")
    assert (play.ash.pool("soul"), play.ash.permanent_wounds) == (80, 1)
