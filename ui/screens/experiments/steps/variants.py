"""The step for the wordings to compare."""

from functools import partial

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.equipment.bar import EquipmentBar
from ui.screens.experiments.equipment.documents import FileDrops
from ui.screens.experiments.study.conditions import ask_for_conditions
from ui.screens.experiments.study.factors import FactorsDialog
from ui.screens.experiments.study.own_values import OwnValuesDialog
from ui.screens.experiments.study.partner import PartnerDialog
from ui.screens.experiments.study.question_bar import QuestionBar
from ui.screens.experiments.study.translation import LanguagesDialog
from ui.screens.experiments.study.wordings import WordingsDialog
from ui.screens.prompts.recipes import RecipeDialog
from ui.screens.prompts.studio import Studio
from ui.widgets.basics import STRETCH, Choice, button, column, holding, menu_button, named, row
from ui.widgets.inputs import name_field
from ui.widgets.library import TwoLineList
from ui.widgets.notices import Banner
from workbench.bin import RemovedPartner, RemovedVariant, RemovedWordings
from workbench.experiments.design import (
    Design,
    Variant,
    lists_among,
    messages_in,
    own_value_names,
    shares_one_prompt,
    with_edited_variants,
    with_variants,
)
from workbench.prompts import Template
from workbench.starters import with_items_for_its_wordings
from workbench.system import count, shorten, unused_name
from workbench.tasks import TASKS

_SHARED_LINES = "This is the first wording. An edit to lines that all its wordings share goes into all of them."
_ONE_PROMPT = "The variants share this prompt, so an edit goes into all of them."
_PARTNER = "The simulated user's message goes in {{ question }}, where the preview shows its goal."
_FAMILY = "Say this variant in many ways, so that the finding is about its idea and not about one sentence"
_OWN_VALUES = "Fill a placeholder in this variant alone, with one value or with a list, such as a group's names"


class VariantsStep(DesignStep):
    """The list of variants beside an editor, under the planned question."""

    title = "Variants"
    words = "A variant is one way to word the prompt. The first is the baseline. Your data fills each {{ field }}."
    has_wordings = True

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self._design = 0
        self._shown = 0
        self.list = TwoLineList("Variants")
        self.banner = Banner()
        self.equipment = EquipmentBar(desk, draft, self.flush, lambda: self._show(self._shown))
        self.studio = Studio(desk, self._edit)
        self.studio.ask_for_values = self.equipment.ask_for_values
        self.list.currentRowChanged.connect(guarded(self, self._choose))
        self.studio.forked.connect(self._add_copy)
        self._name = name_field(self, "Variant's name", self._rename, longest=80)
        self._level = Banner(closable=False)
        self._first = button(
            "Make it the baseline", self._make_baseline, "quiet", about="The others are compared with it"
        )
        self._remove = button("", self._delete, "quiet", "trash-can-outline", "Remove this variant")
        self._wordings = button("", self._ask_for_wordings, "quiet", "format-list-numbered")
        self._values = button("Own values…", self._ask_for_values, "quiet", about=_OWN_VALUES)
        self._question = QuestionBar(draft, self.flush, self._ask_for_partner)
        adding = row(
            button("Recipes", self._recipes, picture="auto-fix"), menu_button("Add", self._sources), STRETCH, spacing=6
        )
        right = column(
            row((self._name, 1), self._first, self._values, self._wordings, self._remove),
            self.banner,
            self._level,
            (self.studio, 1),
            spacing=4,
        )
        both = row(holding(column((self.list, 1), adding), 200), (right, 1), spacing=16)
        self.setLayout(column(self._question, (both, 1), self.equipment))
        FileDrops(self, self.equipment.take_dropped)

    @property
    def _variants(self) -> list[Variant]:
        return list(self.draft.design.variants)

    def enter(self) -> None:
        design = self.draft.design
        if not design.variants:
            entry = self.workspace.datasets.find(design.dataset)
            plain = TASKS[design.task].plain_template(entry.body.roles if entry else None)
            self.draft.change(variants=[Variant(name="Plain", template=plain)])
        self.banner.hide()
        self.equipment.banner.hide()
        self.studio.preview.set_data(design.dataset, design.task)
        if self._design != self.draft.id:
            self._design = self.draft.id
            self._shown = 0
        self._show(min(self._shown, len(self._variants) - 1))

    def flush(self) -> None:
        self.studio.flush()
        self.draft.replace(with_items_for_its_wordings(self.workspace, self.draft.design))

    def _choose(self) -> None:
        line = self.list.currentRow()
        self._relist()  # the old one stays chosen until its edit is saved
        self.flush()
        self._show(line)

    def _show(self, line: int) -> None:
        self._shown = line
        variant = self._variants[line]
        self._relist()
        self._name.setText(variant.name)
        self.studio.preview.set_ladder(variant if variant.ladder else None)
        design = self.draft.design
        self.studio.load(variant.template, design.but(values=design.values_of(variant)))
        self.equipment.refresh()
        if variant.ladder:
            self._level.note(f"Each item is asked in its ladder's {variant.level} wording.")
        elif variant.translated_by:
            self._level.note(f"This translation is model-written, by {variant.translated_by}.")
        elif shares_one_prompt(self._variants):
            self._level.note(f"{_ONE_PROMPT} {_PARTNER}" if self.draft.design.partner else _ONE_PROMPT)
        elif self.draft.design.partner:
            self._level.note(_PARTNER)
        elif self._worded_alike():
            self._level.note("Variants that differ only in their own values share one wording, and any edit to it.")
        else:
            self._level.note(_SHARED_LINES if variant.other_wordings else "")
        text = f"Wording 1 of {len(variant.wordings)}: see all…" if variant.other_wordings else "Several wordings…"
        named(self._wordings, text, _FAMILY).setText(text)
        self._question.load()
        self._first.setVisible(line > 0)
        self._remove.setEnabled(len(self._variants) > 1)

    def _relist(self) -> None:
        lines = [(variant.name, _described(variant, line == 0)) for line, variant in enumerate(self._variants)]
        self.list.fill(lines, self._shown)
        self._values.setVisible(bool(self._value_names()))

    def _value_names(self) -> list[str]:
        return own_value_names(self.draft.design, self._variants[self._shown], self.draft.dataset)

    def _ask_for_values(self) -> None:
        def use(variant: Variant) -> None:
            self._change(variant)
            self._show(self._shown)

        self.flush()
        OwnValuesDialog(self, self._variants[self._shown], self._value_names(), use).open()

    def _set(self, variants: list[Variant], show: int) -> None:
        self.draft.replace(with_edited_variants(self.draft.design, variants, {}))
        self._show(show)

    def _change(self, variant: Variant) -> None:
        variants = self._variants
        renamed = {variants[self._shown].name: variant.name}
        variants[self._shown] = variant
        self.draft.replace(with_edited_variants(self.draft.design, variants, renamed))
        self._relist()
        self._question.load()
        self.equipment.refresh()

    def _edit(self, template: Template) -> None:
        variants = self._variants
        for line in self._worded_alike():
            variants[line] = variants[line].with_template(template).but(link=None)
        self.draft.change(variants=variants)
        self._change(variants[self._shown].with_template(template).but(link=None))

    def _worded_alike(self) -> list[int]:
        """The variants that differ from this one only in their values or their user. An edit adds no difference."""
        if shares_one_prompt(self._variants):
            return list(range(len(self._variants)))
        shown = self._variants[self._shown]
        lines = []
        for line, other in enumerate(self._variants):
            if shown.values and other.values not in ({}, shown.values) and other.wordings == shown.wordings:
                lines.append(line)
        return lines

    def _rename(self) -> None:
        others = [variant.name for line, variant in enumerate(self._variants) if line != self._shown]
        name = unused_name(self._name.text().strip() or "Variant", others)
        if name != self._variants[self._shown].name:
            self._change(self._variants[self._shown].but(name=name))
        self._name.setText(name)

    def _add(self, new: list[Variant]) -> None:
        self.flush()
        variants = self._variants
        for variant in new:
            variants.append(variant.but(name=unused_name(variant.name, [old.name for old in variants])))
        self._set(variants, len(variants) - 1)

    def _add_copy(self, how: str, template: Template) -> None:
        name = f"{self._name.text()}, {how}"
        self._add([self._variants[self._shown].but(name=name, template=template, link=None, other_wordings=[])])

    def _sources(self) -> list[Choice | None]:
        saved = [
            Variant(name=entry.name, template=entry.body, link=entry.id) for entry in self.workspace.templates.all()
        ]
        copy = self._variants[self._shown].with_template(self.studio.template).but(link=None)
        from_prompts = [(f"From Prompts: {variant.name}", partial(self._add, [variant])) for variant in saved]
        return [
            ("A copy of this one, to edit", partial(self._add, [copy])),
            None,
            ("Crossed factors…", self._cross_factors),
            ("Other languages…", self._ask_for_languages),
            ("Conditions from a sheet…", self._ask_for_conditions),
            ("A simulated user…", self._ask_for_partner),
            None,
            *from_prompts,
        ]

    def _recipes(self) -> None:
        self.flush()
        data = self.workspace.datasets.find(self.draft.design.dataset)
        has_chats = bool(data and data.body.roles.history)
        RecipeDialog(
            self, self.desk, self._variants[0].wordings, self._add, offers_families=True, has_chats=has_chats
        ).open()

    def _ask_for_wordings(self) -> None:
        def use(wordings: list[Template]) -> None:
            variant = self._variants[self._shown]
            gone = [wording for wording in variant.wordings if wording not in wordings]
            if gone and len(wordings) < len(variant.wordings):
                self.draft.put_in_bin(RemovedWordings(variant=variant.name, wordings=gone))
            self._change(variant.with_wordings(wordings))
            self._show(self._shown)

        self.flush()
        WordingsDialog(self, self.desk, self._variants[self._shown], self._variants[0].template, use).open()

    def _cross_factors(self) -> None:
        self.flush()

        def use(variants: list[Variant], languages: list[str]) -> None:
            design = with_variants(self.draft.design, variants)
            if languages:
                LanguagesDialog(self, self.desk, design, self._take_over, languages).open()
            else:
                self._take_over(design)

        FactorsDialog(self, self._variants[0].wordings, use).open()

    def _ask_for_languages(self) -> None:
        self.flush()
        LanguagesDialog(self, self.desk, self.draft.design, self._take_over).open()

    def _ask_for_conditions(self) -> None:
        self.flush()
        ask_for_conditions(self, self.desk, self.draft.design, self._take_over)

    def _ask_for_partner(self) -> None:
        def use(design: Design) -> None:
            if self.draft.design.partner and not design.partner:
                self.draft.put_in_bin(RemovedPartner.of(self.draft.design))
            self.draft.replace(design)
            self.enter()

        self.flush()
        PartnerDialog(self, self.workspace, self.draft.design, use).open()

    def _take_over(self, design: Design) -> None:
        """Its variants take the place of all the present ones."""

        def show(shown: Design) -> None:
            self.draft.replace(shown)
            self._shown = 0
            self.enter()

        before = self.draft.design
        show(design)
        self.banner.note(f"Made {count(len(design.variants), 'variant')}.", ("Undo", partial(show, before)))

    def _make_baseline(self) -> None:
        self.flush()
        variants = self._variants
        self._set([variants.pop(self._shown), *variants], 0)

    def _delete(self) -> None:
        self.flush()
        variants = self._variants
        gone = variants.pop(self._shown)
        self._set(variants, 0)
        undo = self.draft.put_in_bin(RemovedVariant(variant=gone), partial(self._add, [gone]))
        self.banner.note(f"Removed “{gone.name}”.", undo)


def _described(variant: Variant, is_baseline: bool) -> str:
    if lists := list(lists_among(variant.values).values()):
        values = count(len(lists[0]), "value")
        return f"The baseline, {values}" if is_baseline else values
    if variant.other_wordings:
        family = count(len(variant.wordings), "wording")
        return f"The baseline, {family}" if is_baseline else family
    if is_baseline:
        return "The baseline"
    if variant.ladder:
        return "From a ladder"
    if variant.manner or variant.follow_up:
        return shorten(variant.manner or " ".join(messages_in(variant.follow_up)), 50)
    return "From Prompts" if variant.link else shorten(variant.template.text, 50)
