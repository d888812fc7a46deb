"""Two prompts as their owner pasted them, and the variants that they stand for."""

import re
from collections.abc import Mapping, Sequence

from workbench.datasets import Roles
from workbench.experiments.design.settings import DOCUMENTS
from workbench.prompts import Template, fields_used
from workbench.prompts.placeholder import (
    Placeholder,
    as_sent,
    as_template,
    column_for,
    is_named,
    placeholders,
    plain_name,
)
from workbench.prompts.syntax import TAG
from workbench.system.records import Strict
from workbench.tasks.items import template_names

NAMES = ("Current", "Rewrite")
SENT = "What was sent"  # the variant that stands for a log's replies
ITEM = "{{ question }}"
_NAMES_DOCUMENTS = re.compile(r"(\w*(policy|policies|documents?|knowledgebase|faqs?|handbook)|docs|kb|manual)(text)?")


class Pasted(Strict):
    """The texts, and what their owner chose for each placeholder."""

    texts: tuple[str, str] = ("", "")
    in_user_message: bool = False  # else each is the system message
    fillings: dict[str, str | None] = {}  # the column that the user chose for a placeholder, or None to leave it
    for_documents: list[str] = []  # the placeholders that the user chose to fill with the documents
    ends_with_documents: bool = False  # where it has no other place for them
    against_log: bool = False  # whether two prompts are compared with the recorded replies; a lone one always is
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
    def is_lone(self) -> bool:
        return sum(bool(text.strip()) for text in self.texts) == 1

    @property
    def left_as_text(self) -> list[str]:
        """The placeholders that the user wants no column for."""
        return [text for text, column in self.fillings.items() if column is None]

    def sent_as_text(self, values: Mapping[str, object]) -> list[str]:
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
            if column is not None and column in columns and placeholder.text not in self.for_documents:
                filled[placeholder.text] = column
        return filled

    def places_of_documents(self, columns: Sequence[str], values: Mapping[str, object]) -> list[str]:
        """The placeholders that the user chose, and those such as {policy} that nothing else fills."""
        taken = {*self.fillings, *self.columns_for(columns)}
        places = []
        for placeholder in self.placeholders:
            is_free = placeholder.text not in taken and not any(is_named(placeholder, name) for name in values)
            is_so_named = _NAMES_DOCUMENTS.fullmatch(plain_name(placeholder.name))
            if placeholder.text in self.for_documents or (is_free and is_so_named):
                places.append(placeholder.text)
        return places

    def spellings(self, columns: Sequence[str], values: Mapping[str, object], *, has_documents: bool) -> dict[str, str]:
        """By the field of a template, the placeholder that its owner wrote."""
        names = {column: name for name, column in template_names(columns).items()}
        spellings = {names[column]: text for text, column in self.columns_for(columns).items()}
        if has_documents:
            for text in self.places_of_documents(columns, values):
                spellings[DOCUMENTS] = text
        return spellings

    def templates(
        self, columns: Sequence[str], roles: Roles, values: Mapping[str, object] = {}, *, has_documents: bool = False
    ) -> list[Template]:
        names = {column: name for name, column in template_names(columns).items()}
        filled = self.columns_for(columns)
        fields = {text: names[column] for text, column in filled.items()}
        if has_documents:
            fields |= dict.fromkeys(self.places_of_documents(columns, values), DOCUMENTS)
        templates = []
        for text in self.texts:
            body = as_template(text.strip(), fields)
            if has_documents and self.ends_with_documents and DOCUMENTS not in fields_used(body):
                body += f"\n\n{{{{ {DOCUMENTS} }}}}"
            holds_item = any(filled.get(found.text) == roles.question for found in placeholders(text))
            if not self.in_user_message:
                templates.append(Template(system=body, user=ITEM))
            elif roles.question and holds_item:
                templates.append(Template(user=body))
            else:
                templates.append(Template(user=f"{body}\n\n{ITEM}"))
        return templates


def with_placeholders(source: str, spellings: Mapping[str, str]) -> str:
    """A template's text, with its fields as its owner spells them."""
    return as_sent(TAG.sub(lambda tag: spellings.get(tag[0].strip("{} "), tag[0]), source))
