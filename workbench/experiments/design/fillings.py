"""What stands for each placeholder of a design. It is chosen once, for every prompt and every spelling."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments.design.design import Design, Variant
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.placeholders import Filler, value_for
from workbench.experiments.design.settings import DOCUMENTS
from workbench.experiments.design.user_turns import messages_in, with_each
from workbench.experiments.design.worksheets import Worksheet
from workbench.prompts import Template, fields_used
from workbench.prompts.placeholder import Placeholder, as_template, is_named, lone_names_in, plain_name, unfilled_in
from workbench.prompts.template import RAKOVAN_FIELDS
from workbench.store import Dataset
from workbench.tasks.items import template_names


class FilledWith(enum.Enum):
    """The kinds of thing that can stand for a placeholder."""

    NOTHING_YET = enum.auto()
    COLUMN = enum.auto()
    VALUE = enum.auto()
    DOCUMENTS = enum.auto()
    ITSELF = enum.auto()  # it is just text


@dataclass(frozen=True, slots=True)
class Filling:
    """What stands for a placeholder."""

    kind: FilledWith
    text: str = ""  # the column's name, or the value


@dataclass(frozen=True, slots=True)
class Blank:
    """A placeholder in all its spellings, such as {company} and [COMPANY]."""

    spellings: Sequence[Placeholder]
    filling: Filling

    @property
    def text(self) -> str:
        return self.spellings[0].text

    @property
    def name(self) -> str:
        return self.spellings[0].name

    @property
    def is_open(self) -> bool:
        return self.filling.kind is FilledWith.NOTHING_YET

    def is_named(self, name: str) -> bool:
        return is_named(self.spellings[0], name)


def blanks_of(sheet: Worksheet, dataset: Dataset | None) -> list[Blank]:
    """All those of pasted prompts. In templates, those that no field of the data fills."""
    if sheet.pasted:
        filled = _of_pasted(sheet.pasted, sheet.design, dataset.columns if dataset else [])
    else:
        filled = _of_templates(sheet.design, dataset)
    groups: dict[tuple[str, Filling], list[Placeholder]] = {}
    for placeholder, filling in filled.items():
        groups.setdefault((plain_name(placeholder.name), filling), []).append(placeholder)
    return [Blank(spellings, filling) for (_, filling), spellings in groups.items()]


def own_value_names(design: Design, variant: Variant, dataset: Dataset | None) -> list[str]:
    """Those that a variant has values for, and the placeholders of its first wording that no column fills."""
    alone = design.but(variants=[variant.but(other_wordings=[])])
    names = {plain_name(name): name for name in variant.values}
    for placeholder, filling in _of_templates(alone, dataset).items():
        if filling.kind is not FilledWith.ITSELF:
            names.setdefault(plain_name(placeholder.name), placeholder.name)
    return list(names.values())


def with_filling(sheet: Worksheet, dataset: Dataset | None, blank: Blank, filling: Filling) -> Worksheet:
    design = sheet.design
    texts = [placeholder.text for placeholder in blank.spellings]
    values = {name: value for name, value in design.values.items() if not blank.is_named(name)}
    as_text = [text for text in design.as_text if text not in texts]
    if filling.kind is FilledWith.VALUE:
        values[blank.name] = filling.text
    elif filling.kind is FilledWith.ITSELF:
        as_text += texts
    design = design.but(values=values, as_text=as_text)
    if sheet.pasted:
        return sheet.but(design=design, pasted=_pasted_with(sheet.pasted, texts, filling))
    if filling.kind is FilledWith.COLUMN and dataset:
        names = {column: name for name, column in template_names(dataset.columns).items()}
        design = _rewritten(design, texts, names[filling.text])
    elif filling.kind is FilledWith.DOCUMENTS:
        design = _rewritten(design, texts, DOCUMENTS)
    elif filling.kind is FilledWith.ITSELF:
        design = _rewritten(design, texts, None)
    return sheet.but(design=design)


def _of_pasted(pasted: Pasted, design: Design, columns: Sequence[str]) -> dict[Placeholder, Filling]:
    from_columns = pasted.columns_for(columns)
    from_documents = pasted.places_of_documents(columns, design.values) if design.documents else []
    filled = {}
    for placeholder in pasted.placeholders:
        if placeholder.text in from_columns:
            filled[placeholder] = Filling(FilledWith.COLUMN, from_columns[placeholder.text])
        elif placeholder.text in from_documents:
            filled[placeholder] = Filling(FilledWith.DOCUMENTS)
        else:
            filled[placeholder] = _fixed_filling(placeholder, design)
    return filled


def _of_templates(design: Design, dataset: Dataset | None) -> dict[Placeholder, Filling]:
    filler = Filler(design.but(values={}, as_text=[]), dataset)
    # The right answer's column and a missing document each have a message of their own.
    known = {*filler.fields, DOCUMENTS, dataset.roles.target if dataset else "question"}
    wordings: list[Template] = []
    for variant in design.variants:
        own = Filler(design.but(values=variant.values, as_text=[]), dataset) if variant.values else filler
        follow_ups = [Template(user=text) for text in messages_in(variant.follow_up or design.follow_up)]
        wordings += map(own.wording, [*variant.wordings, *follow_ups])
    found: dict[str, Placeholder] = {}
    for wording in wordings:
        source = wording.text
        own_fields = RAKOVAN_FIELDS if wording.dialect == "rakovan" else ()
        for tag in lone_names_in(source):
            if tag.name not in known and tag.name not in own_fields and _is_free(tag, source):
                found.setdefault(tag.text, tag)
        for placeholder in unfilled_in(source):
            found.setdefault(placeholder.text, placeholder)
    return {placeholder: _fixed_filling(placeholder, design) for placeholder in found.values()}


def _is_free(tag: Placeholder, source: str) -> bool:
    """A loop's variable is not, and nor is a part of a field, as in {{ choices.A }}."""
    if "." in tag.name:
        return False
    return "{%" not in source or tag.name in fields_used(source)


def _fixed_filling(placeholder: Placeholder, design: Design) -> Filling:
    value = value_for(placeholder, design)
    if placeholder.text in design.as_text:
        return Filling(FilledWith.ITSELF)
    if value is None:
        return Filling(FilledWith.NOTHING_YET)
    return Filling(FilledWith.VALUE, value)


def _pasted_with(pasted: Pasted, texts: Sequence[str], filling: Filling) -> Pasted:
    fillings = {text: column for text, column in pasted.fillings.items() if text not in texts}
    for_documents = [text for text in pasted.for_documents if text not in texts]
    if filling.kind is FilledWith.COLUMN:
        fillings |= dict.fromkeys(texts, filling.text)
    elif filling.kind is FilledWith.DOCUMENTS:
        for_documents += texts
    elif filling.kind is not FilledWith.NOTHING_YET:
        fillings |= dict.fromkeys(texts)
    return pasted.but(fillings=fillings, for_documents=for_documents)


def _rewritten(design: Design, texts: Sequence[str], field: str | None) -> Design:
    """With that field in place of these spellings, or with None, with each as the text that it is."""

    def rewritten(source: str) -> str:
        found = [*lone_names_in(source), *unfilled_in(source)]
        for placeholder in sorted(found, key=lambda placeholder: -placeholder.start):
            if placeholder.text in texts:
                new = f"{{{{ {field} }}}}" if field else as_template(placeholder.text, {})
                source = source[: placeholder.start] + new + source[placeholder.end :]
        return source

    variants = []
    for variant in design.variants:
        wordings = []
        for wording in variant.wordings:
            changes = {"system": rewritten(wording.system), "user": rewritten(wording.user)}
            wordings.append(wording.model_copy(update=changes))
        variants.append(variant.with_wordings(wordings).but(follow_up=with_each(variant.follow_up, rewritten)))
    return design.but(variants=variants, follow_up=with_each(design.follow_up, rewritten))
