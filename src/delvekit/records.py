"""Frozen dataclasses for what is made by the thousand: events, breakdowns and views."""

from dataclasses import MISSING, dataclass, field, fields
from functools import update_wrapper
from typing import Any, TypeVar, dataclass_transform

_Record = TypeVar("_Record")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[_Record]) -> type[_Record]:
    """`dataclass(frozen=True)`, but several times as quick to make.

    The standard `__init__` gets past the freeze with a call for each field. This one writes to the
    instance's dictionary, as attrs does.
    """
    frozen: Any = dataclass(frozen=True)(cls)
    if hasattr(cls, "__post_init__") or not all(
        each.init and not each.kw_only and each.default_factory is MISSING
        for each in fields(frozen)
    ):
        raise TypeError(f"{cls.__name__} needs more than plain fields. Make it a dataclass.")
    names = [each.name for each in fields(frozen)]
    source = [f"def __init__(self, {', '.join(names)}):", "    __fields = self.__dict__"]
    source += [f"    __fields[{name!r}] = {name}" for name in names]
    scope: dict[str, Any] = {}
    exec("\n".join(source), scope)
    scope["__init__"].__defaults__ = frozen.__init__.__defaults__
    frozen.__init__ = update_wrapper(scope["__init__"], frozen.__init__)
    return cls
