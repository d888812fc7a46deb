"""A design's variants as they are asked: with placeholders filled, and the item where a prompt has no place for it."""

from collections.abc import Mapping

from workbench.experiments.design.design import Design, Variant
from workbench.experiments.design.settings import DOCUMENTS, Settings
from workbench.prompts import Template, fields_used
from workbench.prompts.placeholder import Placeholder, as_template, filled_in, is_named, unfilled_in
from workbench.prompts.syntax import TAG
from workbench.store import Dataset
from workbench.tasks import TASKS
from workbench.tasks.items import ItemMaker


def variants_as_asked(design: Design, dataset: Dataset) -> list[Variant]:
    maker = ItemMaker(dataset.columns, dataset.roles, design.task)
    fields = maker.known_fields() if design.matches_columns else []
    filler = _Filler(design, [*fields, DOCUMENTS] if design.documents else fields, maker.text_fields)
    variants = []
    for variant in design.variants:
        wordings = [
            _with_user_message(filler.wording(wording), design, has_options=bool(variant.options))
            for wording in variant.wordings
        ]
        variants.append(
            variant.with_wordings(wordings).model_copy(update={"follow_up": filler.text(variant.follow_up)})
        )
    return variants


def follow_up_as_asked(design: Design, dataset: Dataset) -> str:
    maker = ItemMaker(dataset.columns, dataset.roles, design.task)
    return _Filler(design, maker.known_fields(), maker.text_fields).text(design.follow_up)


def left_unfilled(variant: Variant, settings: Settings) -> list[Placeholder]:
    """Each spelling once, of those that would be sent as they are written and were not declared to be text."""
    found = {placeholder.text: placeholder for wording in variant.wordings for placeholder in unfilled_in(wording.text)}
    return [placeholder for text, placeholder in found.items() if text not in settings.as_text]


class _Filler:
    def __init__(self, settings: Settings, fields: list[str], text_fields: set[str]) -> None:
        self._values: Mapping[str, str] = settings.values
        self._as_text = settings.as_text
        self._fields = fields
        self._text_fields = text_fields

    def wording(self, template: Template) -> Template:
        used = fields_used(template.text)
        system, user = (self.text(source, used) for source in (template.system, template.user))
        return template.model_copy(update={"system": system, "user": user})

    def text(self, source: str, used: set[str] | None = None) -> str:
        """`used` are the fields that its whole wording uses already."""
        if self._values:
            source = TAG.sub(lambda tag: self._value_of_tag(tag[0]), source)
        return filled_in(source, lambda placeholder: self._source_for(placeholder, used or set()))

    def _value_of_tag(self, tag: str) -> str:
        name = tag.removeprefix("{{").removesuffix("}}").strip()
        return as_template(self._values[name], {}) if name in self._values and name not in self._fields else tag

    def _source_for(self, placeholder: Placeholder, used: set[str]) -> str | None:
        if placeholder.text in self._as_text:
            return None
        for field in self._fields:
            same = self._text_fields if field in self._text_fields else {field}
            is_a_heading = placeholder.text[0] in "[<" and not used.isdisjoint(
                same
            )  # as in “[Question] {{ question }}”
            if is_named(placeholder, field) and not is_a_heading:
                return f"{{{{ {field} }}}}"
        return next(
            (as_template(value, {}) for name, value in self._values.items() if is_named(placeholder, name)), None
        )


def _with_user_message(wording: Template, design: Design, *, has_options: bool) -> Template:
    """A system prompt, or a set of tools, that stands alone gets the item as the user message."""
    if wording.user.strip() or not (wording.system.strip() or has_options):
        return wording
    return wording.model_copy(update={"user": TASKS[design.task].material})
