"""A design taken apart into the passages to translate, and put together again in every language."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from workbench.assistants.translation.passages import SourcePassage, Translation, named_in
from workbench.datasets import Table
from workbench.datasets.cells import field_name
from workbench.experiments.design import Design, Variant
from workbench.experiments.design.features.languages import check_languages, in_languages, language_in
from workbench.experiments.design.placeholders import variants_as_asked
from workbench.experiments.design.questions import with_variants
from workbench.experiments.design.user_turns import with_each
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.prompts import Template, wording_of
from workbench.prompts.syntax import with_field_renamed
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, listing, shorten
from workbench.tasks import Item

MOST_ITEMS = 2_000
_LINE_BREAK = re.compile(r"(\s*\n(?![a-zà-ÿ])\s*)")  # but not one that only wraps a sentence
_LETTER = re.compile(r"[^\W\d_]")
_OPTIONS = "options"


class Material:
    """Wordings go line by line, so that what the variants share is the same in their translations too."""

    def __init__(
        self, workspace: Workspace, design: Design, languages: Sequence[str], progress: Progress, *, with_items: bool
    ) -> None:
        if design.partner:
            raise UserError("A partner writes its own messages. Name the language in each variant's manner instead.")
        self._workspace = workspace
        self._design = design
        self._usable = usable_items_of(workspace, design, progress)
        self._variants = variants_as_asked(design.but(values={}), self._usable.entry.body)
        self.original = language_in(self._variants[0]) or "the original language"
        self.languages = [language for language in languages if language != self.original]
        check_languages(self._variants, self.original, self.languages)
        self._items: list[Item] = []
        self._fields: list[str] = []
        if with_items:
            self._take_items()
        lines: list[str] = []

        def collect(line: str) -> str:
            lines.append(line)
            return line

        for variant in self._variants:
            self._reworded(variant, collect)
        labels = self._usable.labels
        self.passages = [SourcePassage((line,), kept_words=named_in(line, labels)) for line in dict.fromkeys(lines)]
        self.passages += [self._passage_of(item, row) for row, item in enumerate(self._items)]
        self.passages = [passage for passage in self.passages if passage.texts]
        if not self.passages:
            raise UserError("The wordings have no words of their own. Write an instruction, or translate the items.")

    def translated(self, translations: Sequence[Translation], translator: str, progress: Progress) -> Design:
        """An item that is spoilt in one language is left out in all. A spoilt line of a wording is refused."""
        lines: dict[str, dict[str, str]] = {language: {} for language in self.languages}
        for translation in translations:
            if translation.passage.row is None:
                [line] = translation.passage.texts
                if translation.problem:
                    raise UserError(f"Mend “{shorten(line, 50)}” in {translation.language}. {translation.problem}")
                lines[translation.language][line] = translation.texts[0].strip()
        by_language = {self.original[0].upper() + self.original[1:]: self._variants}
        for language in self.languages:
            worded = [self._reworded(variant, lines[language].__getitem__, language) for variant in self._variants]
            by_language[language] = [variant.but(translated_by=translator) for variant in worded]
        design = with_variants(self._design, in_languages(by_language))
        if len(self._variants) == 1:
            design = design.but(compare="baseline")
        if not self._items:
            return design
        dataset = self._add_data(translations, translator, progress)
        return design.but(dataset=dataset, sample=design.sample.but(size=None))

    def _take_items(self) -> None:
        """Those of the design's sample."""
        usable = self._usable
        drawn = sorted(usable.draw(self._design.sample))
        if len(drawn) > MOST_ITEMS:
            raise UserError(f"At most {MOST_ITEMS:,} items can be translated. Choose a smaller sample first.")
        self._items = [item for some in usable.batches(drawn) for item in usable.items(some)]
        used = set[str]().union(*(variant.fields for variant in self._variants))
        is_a_chat = usable.entry.body.roles.history or any(len(item.turns) > 1 for item in self._items)
        if is_a_chat or "choices" in used or self._variants[0].template.dialect != "jinja":
            raise UserError("Only items of one message, shown by plain fields, can be translated. Untick the items.")
        self._fields = sorted(
            used & self._items[0].fields.keys() - {"labels"}, key=lambda field: (field == _OPTIONS, field)
        )

    def _originals(self, item: Item) -> list[str]:
        """Its fields that the wordings show, with each option by itself at the end."""
        fields = item.fields_for(self._variants[0].template)
        texts = [str(fields[field]) for field in self._fields if not self._lists_options(field, item)]
        return texts + self._options(item)

    def _lists_options(self, field: str, item: Item) -> bool:
        return field == _OPTIONS and bool(item.choices)

    def _options(self, item: Item) -> list[str]:
        return list(item.choices.values()) if _OPTIONS in self._fields else []

    def _passage_of(self, item: Item, row: int) -> SourcePassage:
        """A text with no letters, such as a number, stays as it is."""
        options = len(list(filter(_LETTER.search, self._options(item))))
        return SourcePassage(tuple(filter(_LETTER.search, self._originals(item))), row, options)

    def _cells(self, item: Item, translated: Sequence[str]) -> list[str]:
        """One for each field. The options keep their letters and their order, and so the right answer stays right."""
        waiting = iter(translated)
        texts = iter([next(waiting) if _LETTER.search(text) else text for text in self._originals(item)])
        cells = []
        for field in self._fields:
            if self._lists_options(field, item):
                cells.append("\n".join(f"{letter}: {next(texts)}" for letter in item.choices))
            else:
                cells.append(next(texts))
        return cells

    def _columns(self, language: str) -> Mapping[str, str]:
        taken = set(map(field_name, self._usable.entry.body.columns))
        columns = {}
        for field in self._fields:
            columns[field] = field_name(f"{field} {language.lower()}")
            while columns[field] in taken:
                columns[field] += "_2"
        return columns

    def _add_data(self, translations: Sequence[Translation], translator: str, progress: Progress) -> int:
        entry = self._usable.entry
        dataset = entry.body
        texts = {(one.passage.row, one.language): one.texts for one in translations}
        spoilt = {one.passage.row for one in translations if one.problem}
        columns = list(dataset.columns)
        for language in self.languages:
            columns += self._columns(language).values()
        rows = []
        for row, item in enumerate(self._items):
            if row not in spoilt:
                rows.append(list(item.cells))
                for language in self.languages:
                    rows[-1] += self._cells(item, texts.get((row, language), ()))
        if not rows:
            raise UserError("No item came through its translation whole. Try another model.")
        credit = f"{dataset.credit} The translations are model-written, by {translator}.".strip()
        if spoilt:
            credit += f" Left out {count(len(spoilt), 'item')} that could not be translated."
        roles = dataset.roles.model_copy(update={"labels": tuple(self._usable.labels)})
        return self._workspace.datasets.add_table(
            f"{entry.name}, with {listing(self.languages)}",
            Table(columns, rows),
            roles,
            self._design.task,
            progress,
            credit=credit,
            written_by=dataset.written_by,
        )

    def _reworded(self, variant: Variant, change: Callable[[str], str], language: str = "") -> Variant:
        text = partial(self._text, change=change, columns=self._columns(language) if language else {})

        def wording(template: Template) -> Template:
            user = template.user
            if self._design.task == "text":  # the right answers stay in their own language
                user += f"\nGive your answer in {self.original}."
            return template.model_copy(update={"system": text(template.system), "user": text(user)})

        follow_up = with_each(variant.follow_up or self._design.follow_up, text)
        return variant.with_wordings(list(map(wording, variant.wordings))).but(follow_up=follow_up)

    @staticmethod
    def _text(source: str, change: Callable[[str], str], columns: Mapping[str, str]) -> str:
        parts = [change(part) if _LETTER.search(wording_of(part).text) else part for part in _LINE_BREAK.split(source)]
        text = "".join(parts)
        for field, column in columns.items():
            text = with_field_renamed(text, field, column)
        return text
