"""What several routes share."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from delvekit.dice import MAX_SEED, fresh_seed
from delvekit.saves.folder import ID_PATTERN, Folder
from delvekit.web.site import Site

MAX_COMMAND_ID = 100
MAX_EVENTS = 1000
MAX_NAME = 100


async def _site(request: Request) -> Any:
    return request.app.state.site


TheSite = Annotated[Site, Depends(_site)]
# The folder refuses any other id, and says what one is made of.
SaveId = Annotated[str, Path(json_schema_extra={"pattern": ID_PATTERN})]
Since = Annotated[int, Query(ge=0, description="The number of the last event that you have.")]
Name = Annotated[str, Field(max_length=MAX_NAME)]
CommandId = Annotated[
    str | None,
    Field(
        min_length=1,
        max_length=MAX_COMMAND_ID,
        description="Any text that is new for each command. A retry with the same id is not "
        "applied again, and gets the first answer.",
    ),
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Seeded(Body):
    seed: int = Field(default_factory=fresh_seed, ge=0, le=MAX_SEED)
    """The same seed rolls the same dice. Left out, it is fresh."""


@dataclass(frozen=True)
class Listed:
    id: str
    modified: datetime


def listing(folder: Folder) -> list[Listed]:
    return [Listed(id, datetime.fromtimestamp(folder.modified(id), UTC)) for id in folder.ids()]
