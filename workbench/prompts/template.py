"""A template: the wording of a prompt, with places for an item's fields."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from workbench.system.errors import UserError

# Rakovan's files trim the lines of block tags, and have their own names for an item's fields.
Dialect = Literal["jinja", "rakovan"]
RAKOVAN_FIELDS = ("sample_text", "input")


class TemplateError(UserError):
    """A template cannot be filled in."""


class Template(BaseModel):
    """A user message and a system message, either of which may have fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    user: str = ""
    system: str = ""
    dialect: Dialect = "jinja"

    @property
    def text(self) -> str:
        return f"{self.system}\n\n{self.user}" if self.system.strip() else self.user
