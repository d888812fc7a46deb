"""Two prompts as their owner pasted them, and the variants that they stand for."""

from collections.abc import Mapping, Sequence

from workbench.datasets import Roles
from workbench.prompts import Template
from workbench.prompts.placeholder import Placeholder, as_template, column_for, is_named, placeholders
from workbench.system.records import Strict
from workbench.tasks.items import template_names

NAMES = ("Current", "Rewrite")
_ITEM = "{{ question }}"


class Pasted(Strict):
    """The texts, and what their owner chose for each placeholder."""

    texts: tuple[str, str] = ("", "")
    in_user_message: bool = False  # else each is the system message
    fillings: dict[str, str | None] = {}  # the column that the user chose for a placeholder, or None to leave it
    offered_checks: list[str] = []  # the definitions of the measures that were added for the rules that they state

    @property
    def placeholders(self) -> list[Placeholder]:
        """Each spelling once."""
        found = {}
        for text in self.texts:
            for placeholder in placeholders(text):
                found[placeholder.text] = placeholder
        return list(found.values())

    @property
    def left_as_text(self) -> list[str]:
        """The placeholders that the user wants no column for."""
        return [text for text, column in self.fillings.items() if column is None]

    def sent_as_text(self, values: Mapping[str, str]) -> list[str]:
        """Those of them that have no value either."""
        texts = []
        for placeholder in self.placeholders:
            has_value = any(is_named(placeholder, name) for name in values)
            if placeholder.text in self.left_as_text and not has_value:
                texts.append(placeholder.text)
        return texts

    def columns_for(self, columns: Sequence[str]) -> dict[str, str]:
        """By placeholder: the user's choice, else the column of its name."""
        filled = {}
        for placeholder in self.placeholders:
            column = self.fillings.get(placeholder.text, column_for(placeholder, columns))
            if column is not None and column in columns:
                filled[placeholder.text] = column
        return filled

    def templates(self, columns: Sequence[str], roles: Roles) -> list[Template]:
        names = {column: name for name, column in template_names(columns).items()}
        filled = self.columns_for(columns)
        fields = {text: names[column] for text, column in filled.items()}
        templates = []
        for text in self.texts:
            body = as_template(text.strip(), fields)
            holds_item = any(filled.get(found.text) == roles.question for found in placeholders(text))
            if not self.in_user_message:
                templates.append(Template(system=body, user=_ITEM))
            elif roles.question and holds_item:
                templates.append(Template(user=body))
            else:
                templates.append(Template(user=f"{body}\n\n{_ITEM}"))
        return templates
