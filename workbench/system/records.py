"""The bases of the plain values that a workspace stores as JSON."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """A released field is never renamed or removed, and a new one has a default, so that old workspaces open."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # few are needed on the way to a first call


class Strict(BaseModel):
    """A value that an experiment file can hold too, where an unknown key is a mistake."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )
