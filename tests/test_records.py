import dataclasses
import inspect
import pickle

import pytest

from delvekit.records import record


@record
class Wound:
    type: str
    amount: int = 1


@record
class DeepWound(Wound):
    fields: tuple[str, ...] = ()


def test_a_record_takes_its_fields_by_place_by_name_or_by_default():
    assert dataclasses.astuple(DeepWound("fire", fields=("arm",))) == ("fire", 1, ("arm",))
    assert list(inspect.signature(DeepWound).parameters) == ["type", "amount", "fields"]
    with pytest.raises(TypeError, match=r"Wound.* 'type'"):
        Wound()


def test_a_record_is_a_frozen_value():
    wound = Wound("fire", 3)
    assert {wound, pickle.loads(pickle.dumps(wound))} == {dataclasses.replace(wound)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        wound.amount = 4


@pytest.mark.parametrize("option", [{"default_factory": list}, {"kw_only": True}, {"init": False}])
def test_a_field_that_a_record_would_get_wrong_is_refused(option):
    with pytest.raises(TypeError, match="Scars needs more than plain fields"):

        @record
        class Scars:
            places: list[str] = dataclasses.field(**option)
