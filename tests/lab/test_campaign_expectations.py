import pytest

from delvekit import load
from delvekit.lab import Lab


@pytest.fixture(scope="module")
def campaign():
    return load()


def test_every_floor_has_an_expectation(campaign):
    covered = {id for each in campaign.expectations.values() for id in each.encounters}
    for floor in campaign.floors.floors.values():
        assert covered & {spot.encounter for spot in floor.spots.values()}, floor.id


def test_the_campaign_meets_its_expectations(campaign):
    verdict = Lab(campaign, jobs=1).test()
    assert [check for check in verdict.checks if not check.passed] == []
    assert verdict.passed
