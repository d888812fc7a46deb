"""The bases of the plain values that a workspace stores as JSON."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """A released field is never renamed or removed, and a new one has a default, so that old workspaces open."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # few are needed on the way to a first call

    def but(self, **changes: object) -> Self:
        """A copy with these changes. They are validated, and the other fields are not looked at again."""
        copy = self.model_copy()
        for name, value in changes.items():
            self.__pydantic_validator__.validate_assignment(copy, name, value)
        return copy


class Strict(Record):
    """A value that an experiment file can hold too, where an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)
