import copy
import dataclasses
import inspect
import pickle

import pytest
from msgspec.structs import replace
from pydantic import TypeAdapter

from delvekit.records import Record


class Wound(Record):
    type: str
    amount: int = 1


class DeepWound(Wound):
    fields: tuple[str, ...] = ()


def test_a_record_takes_its_fields_by_place_by_name_or_by_default():
    assert dataclasses.astuple(DeepWound("fire", fields=("arm",))) == ("fire", 1, ("arm",))
    assert list(inspect.signature(DeepWound).parameters) == ["type", "amount", "fields"]
    with pytest.raises(TypeError, match="'type'"):
        Wound()


def test_a_record_is_a_frozen_value():
    wound = Wound("fire", 3)
    twins = {pickle.loads(pickle.dumps(wound)), copy.deepcopy(wound), dataclasses.replace(wound)}
    assert twins == {wound}
    with pytest.raises(AttributeError, match="immutable"):
        wound.amount = 4


def test_a_changed_copy_does_not_keep_its_originals_hash():
    wound = Wound("fire", 3)
    assert hash(wound) != hash(replace(wound, amount=4)) == hash(Wound("fire", 4))


def test_pydantic_describes_and_writes_a_record():
    adapter = TypeAdapter(DeepWound)
    schema = adapter.json_schema()
    assert (schema["required"], schema["properties"]["amount"]["default"]) == (["type"], 1)
    assert adapter.dump_json(DeepWound("fire")) == b'{"type":"fire","amount":1,"fields":[]}'
