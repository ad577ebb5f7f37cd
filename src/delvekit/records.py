"""Frozen values that are made by the thousand: events, breakdowns and views."""

from collections import ChainMap
from dataclasses import MISSING, field, make_dataclass
from inspect import get_annotations
from typing import Any, dataclass_transform

from msgspec import NODEFAULT, Struct, StructMeta


@dataclass_transform(frozen_default=True)
class _Described(StructMeta):
    """Describes each class as a dataclass, for `dataclasses` and for pydantic's schemas."""

    def __init__(self, name: str, *_: object, **_options: object) -> None:
        names, defaults = self.__struct_fields__, self.__struct_defaults__
        defaults = (NODEFAULT,) * (len(names) - len(defaults)) + defaults
        types = ChainMap(*map(get_annotations, self.__mro__))
        fields = [
            (each, types[each], field(default=MISSING if default is NODEFAULT else default))
            for each, default in zip(names, defaults, strict=True)
        ]
        twin: Any = make_dataclass(name, fields, init=False, repr=False, eq=False, frozen=True)
        self.__dataclass_fields__ = twin.__dataclass_fields__
        self.__dataclass_params__ = twin.__dataclass_params__


class Record(Struct, metaclass=_Described, frozen=True, cache_hash=True, gc=False):
    """Like a frozen dataclass, but made, copied, compared and hashed in C.

    The garbage collector never visits one, so a record must hold nothing that can lead back to it.
    Defaults are plain values. Pydantic can write a record, but cannot build one.
    """
