"""The base of the plain values that a workspace stores as JSON."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """A released field is never renamed or removed, and a new one has a default, so that old workspaces open."""

    model_config = ConfigDict(frozen=True)
