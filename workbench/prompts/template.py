"""A template, and the prompt that it gives for one item."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from workbench.system.errors import UserError

# Rakovan's files trim the lines of block tags, and have their own names for an item's fields.
Dialect = Literal["jinja", "rakovan"]
RAKOVAN_FIELDS = ("sample_text", "input")


class TemplateError(UserError):
    pass


class Template(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    user: str = ""
    system: str = ""
    dialect: Dialect = "jinja"

    @property
    def text(self) -> str:
        return f"{self.system}\n\n{self.user}" if self.system.strip() else self.user


class Prompt(NamedTuple):
    system: str
    user: str

    @property
    def text(self) -> str:
        return f"{self.system}\n\n{self.user}" if self.system else self.user

    @property
    def shown(self) -> str:
        """With each message named, where there are two."""
        return f"[System]\n{self.system}\n\n[User]\n{self.user}" if self.system else self.user

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def tokens(self) -> int:
        """An estimate: each model has its own tokenizer, and English runs to about four bytes a token."""
        return (len(self.text.encode(errors="replace")) + 3) // 4

    def messages(self) -> list[dict[str, str]]:
        opening = [{"role": "system", "content": self.system}] if self.system else []
        return [*opening, {"role": "user", "content": self.user}]
