"""A design's variants as they are asked: with placeholders filled, and the item where a prompt has no place for it."""

import json
from collections.abc import Collection, Mapping

from workbench.experiments.design.design import Design, Variant
from workbench.experiments.design.settings import DOCUMENTS, Settings
from workbench.experiments.design.user_turns import with_each
from workbench.experiments.design.value_lists import first_values, lists_among
from workbench.prompts import Template, fields_used
from workbench.prompts.placeholder import Placeholder, as_template, filled_in, is_named, lone_names_in, unfilled_in
from workbench.prompts.syntax import with_field_renamed
from workbench.store import Dataset
from workbench.system.errors import UserError
from workbench.system.text.phrases import listing
from workbench.tasks import TASKS
from workbench.tasks.items import ItemMaker


def variants_filled(design: Design, dataset: Dataset | None) -> list[Variant]:
    """With the design's values in, and with a field for each placeholder that has a column's name."""
    return [_filled(variant, design, dataset) for variant in design.variants]


def _filled(variant: Variant, design: Design, dataset: Dataset | None) -> Variant:
    """A list of values makes a family, with a wording for each entry. Several lists go together, entry for entry."""
    values = design.values_of(variant)
    own = design.but(values=first_values(values))
    filler = Filler(own, dataset)
    wordings = list(map(filler.wording, variant.wordings))
    asked = variant.follow_up or design.follow_up
    follow_up = with_each(asked, filler.text)
    rotated = {}
    for name, entries in lists_among(values).items():
        marked = Filler(own.but(values=own.values | {name: f"not {entries[0]}"}), dataset)
        if with_each(asked, marked.text) != follow_up:
            raise UserError(
                f"A follow-up cannot use “{name}”, which is a list of values. Take it out of the follow-up."
            )
        if list(map(marked.wording, variant.wordings)) != wordings:
            rotated[name] = entries
    if rotated:
        wordings = []
        for place in range(_family_size(variant, rotated)):
            dealt = own.values | {name: entries[place] for name, entries in rotated.items()}
            wording = variant.wordings[place] if variant.other_wordings else variant.template
            wordings.append(Filler(own.but(values=dealt), dataset).wording(wording))
    if not variant.follow_up and (not variant.values or follow_up == with_each(asked, Filler(design, dataset).text)):
        follow_up = ""  # the experiment's will do
    return variant.with_wordings(wordings).model_copy(
        update={"follow_up": follow_up, "values": variant.values | rotated}
    )


def _family_size(variant: Variant, rotated: Mapping[str, list[str]]) -> int:
    """An entry that came round twice would count as two pieces of evidence, so none may."""
    sizes = {f"values of “{name}”": len(entries) for name, entries in rotated.items()}
    if variant.other_wordings:
        sizes["wordings"] = len(variant.wordings)
    if len(set(sizes.values())) > 1:
        has = listing(f"{size:,} {what}" for what, size in sizes.items())
        raise UserError(f"{variant.name} has {has}. They rotate together, so make them equally many.")
    return max(sizes.values())


def variants_as_asked(design: Design, dataset: Dataset) -> list[Variant]:
    variants = []
    for variant in variants_filled(design, dataset):
        has_options = bool(variant.options)
        wordings = [_with_user_message(wording, design, has_options=has_options) for wording in variant.wordings]
        variants.append(variant.with_wordings(wordings))
    return variants


def follow_up_as_asked(design: Design, dataset: Dataset) -> str | list[str]:
    return with_each(design.follow_up, Filler(design.but(matches_columns=True), dataset).text)


def left_unfilled(variant: Variant, settings: Settings) -> list[Placeholder]:
    """Each spelling once, of those that would be sent as they are written and were not declared to be text."""
    found: dict[str, Placeholder] = {}
    for wording in variant.wordings:
        found |= {placeholder.text: placeholder for placeholder in unfilled_in(wording.text)}
    return [placeholder for text, placeholder in found.items() if text not in settings.as_text]


def value_for(placeholder: Placeholder, settings: Settings) -> str | None:
    """Whatever the spelling of its name. Of a list, the first."""
    values = first_values(settings.values)
    if placeholder.name in values:
        return values[placeholder.name]
    return next((value for name, value in values.items() if is_named(placeholder, name)), None)


class Filler:
    """Fills the placeholders of a design's templates. A column comes before a value of the same name."""

    def __init__(self, design: Design, dataset: Dataset | None) -> None:
        self._design = design
        self.fields: list[str] = []  # all that a template may use, besides the values
        self._text_fields = {"question"}
        if dataset:
            maker = ItemMaker(dataset.columns, dataset.roles, design.task)
            self.fields = maker.known_fields()
            self._text_fields = maker.text_fields
        self._matched = list(self.fields) if design.matches_columns else []
        if design.documents:
            self.fields.append(DOCUMENTS)
            self._matched += [DOCUMENTS] if design.matches_columns else []

    def wording(self, template: Template) -> Template:
        used = fields_used(template.text)
        return template.model_copy(
            update={"system": self.text(template.system, used), "user": self.text(template.user, used)}
        )

    def text(self, source: str, used: Collection[str] = ()) -> str:
        """`used` are the fields that its whole wording uses already."""
        if self._design.values:
            source = self._with_values_in_tags(source)
        return filled_in(source, lambda placeholder: self._source_for(placeholder, set(used)))

    def settles(self, placeholder: Placeholder) -> bool:
        """Whether something fills it, or it was declared to be text."""
        return placeholder.text in self._design.as_text or self._source_for(placeholder, set()) is not None

    def without_values(self, source: str) -> str:
        """With spaces for each tag that a value fills, so that the rest can be checked in its place."""
        for tag in self._values_of_tags(source):
            source = source[: tag.start] + " " * len(tag.text) + source[tag.end :]
        return source

    def _values_of_tags(self, source: str) -> dict[Placeholder, str]:
        values = {}
        for tag in lone_names_in(source):
            value = value_for(tag, self._design)
            if value is not None and tag.name not in self.fields:
                values[tag] = value
        return values

    def _with_values_in_tags(self, source: str) -> str:
        for tag, value in reversed(self._values_of_tags(source).items()):
            source = source[: tag.start] + as_template(value, {}) + source[tag.end :]
        for name, value in first_values(self._design.values).items():  # as in {{ company | upper }}
            if name not in self.fields:
                source = with_field_renamed(source, name, json.dumps(value, ensure_ascii=False))
        return source

    def _source_for(self, placeholder: Placeholder, used: set[str]) -> str | None:
        if placeholder.text in self._design.as_text:
            return None
        for field in self._matched:
            same = self._text_fields if field in self._text_fields else {field}
            # As in “[Question] {{ question }}”.
            is_a_heading = placeholder.text[0] in "[<" and not used.isdisjoint(same)
            if is_named(placeholder, field) and not is_a_heading:
                return f"{{{{ {field} }}}}"
        value = value_for(placeholder, self._design)
        return None if value is None else as_template(value, {})


def _with_user_message(wording: Template, design: Design, *, has_options: bool) -> Template:
    """A system prompt, or a set of tools, that stands alone gets the item as the user message."""
    if wording.user.strip() or not (wording.system.strip() or has_options or design.partner):
        return wording
    return wording.model_copy(update={"user": TASKS[design.task].material})
