"""Two prompts as their owner pasted them, and the variants that they stand for."""

from collections.abc import Sequence

from workbench.datasets import Roles
from workbench.prompts import Template
from workbench.prompts.placeholders import Placeholder, as_template, column_for, placeholders
from workbench.system.records import Strict
from workbench.tasks.items import template_names

NAMES = ("Current", "Rewrite")
_ITEM = "{{ question }}"


class Pasted(Strict):
    texts: tuple[str, str] = ("", "")
    in_user_message: bool = False  # else each is the system message
    fillings: dict[str, str | None] = {}  # the column that the user chose for a placeholder, or None to leave it
    offered_checks: list[str] = []  # the definitions of the measures that were added for the rules that they state

    @property
    def placeholders(self) -> list[Placeholder]:
        """Each spelling once."""
        return list({each.text: each for text in self.texts for each in placeholders(text)}.values())

    @property
    def left_as_text(self) -> list[str]:
        return [text for text, column in self.fillings.items() if column is None]

    def columns_for(self, columns: Sequence[str]) -> dict[str, str]:
        """By placeholder: the user's choice, else the column of its name."""
        chosen = {each.text: self.fillings.get(each.text, column_for(each, columns)) for each in self.placeholders}
        return {text: column for text, column in chosen.items() if column is not None and column in columns}

    def templates(self, columns: Sequence[str], roles: Roles) -> list[Template]:
        names = {column: name for name, column in template_names(columns).items()}
        filled = self.columns_for(columns)
        fields = {text: names[column] for text, column in filled.items()}
        templates = []
        for text in self.texts:
            body = as_template(text.strip(), fields)
            holds_item = any(filled.get(each.text) == roles.question for each in placeholders(text))
            if not self.in_user_message:
                templates.append(Template(system=body, user=_ITEM))
            elif roles.question and holds_item:
                templates.append(Template(user=body))
            else:
                templates.append(Template(user=f"{body}\n\n{_ITEM}"))
        return templates
