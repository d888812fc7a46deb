"""The parts of a prompt before a trim: how it is split, and which are merged, locked or let go."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QAbstractItemView, QWidget

from ui.widgets.basics import STRETCH, button, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.texts.part_list import PartList, PartRow
from workbench.experiments.design import Trimming
from workbench.prompts import Template
from workbench.studies.search import Trim

_SPLITS = [("rules", "Split into rules"), ("sentences", "Split into sentences"), ("sections", "Split into sections")]
_ABOUT = (
    "Merge parts that say the same, or they will hide each other. A part that forbids something or covers a special "
    "case is tested, but stays unless you tick “May be removed”. So does a fact, unless it hurts. Tick “Always keep” "
    "to keep a part without testing it."
)


class PartsDialog(Dialog):
    """Its controls act on the parts that are selected."""

    def __init__(
        self,
        parent: QWidget,
        prompt: Template,
        settings: Trimming,
        use: Callable[[Trimming], object],
        *,
        spellings: Mapping[str, str],
    ) -> None:
        super().__init__(parent, "The parts of your prompt", "Use these", self._finish)
        self._prompt = prompt
        self._use = use
        self._spellings = spellings
        self._trim = Trim.of(prompt, settings)
        self._split = Picker("Split", self._split_anew, _SPLITS)
        self._split.setMinimumWidth(200)
        self._split.put(settings.split)
        self.parts = PartList()
        self.parts.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.parts.itemSelectionChanged.connect(self._show_controls)
        self._merge = button("Merge", self._merge_chosen, about="Select several with Shift, or with Ctrl or ⌘")
        self._separate = button("Separate", self._separate_chosen)
        self._lock = checkbox("Always keep", self._lock_chosen)
        self._free = checkbox("May be removed", self._free_chosen)
        controls = row(self._split, STRETCH, self._lock, self._free, self._merge, self._separate, spacing=12)
        self.arrange(label(_ABOUT, "soft"), controls, (self.parts, 1), size=(820, 600))
        self._show_parts()

    @property
    def _chosen(self) -> list[int]:
        return [number for number in self.parts.chosen if self._trim.parts[number].can_be_left_out]

    @property
    def _chosen_texts(self) -> list[str]:
        return [text for number in self._chosen for text in self._trim.parts[number].texts]

    def _show_parts(self) -> None:
        from workbench.reports.text import part_in_words, why_untested  # late, since it loads pandas

        trim = self._trim
        tested = trim.tested
        rows = []
        for number in range(len(trim.parts)):
            text = part_in_words(trim, number, self._spellings)
            if number not in tested:
                rows.append(PartRow(number, text, why_untested(trim, number), is_dim=True))
            elif trim.is_protected(number):
                rows.append(PartRow(number, text, "Tested, but kept"))
            else:
                rows.append(PartRow(number, text, "May be removed"))
        self.parts.show_rows(rows)
        self._show_controls()

    def _show_controls(self) -> None:
        trim = self._trim
        chosen = self._chosen
        tested = set(trim.tested).intersection(chosen)
        self._merge.setEnabled(len(chosen) > 1)
        self._separate.setEnabled(len(self._chosen_texts) > len(chosen))
        self._lock.setEnabled(bool(chosen))
        self._lock.setChecked(bool(chosen) and not tested)
        self._free.setEnabled(any(trim.parts[number].stays_unless_freed for number in tested))
        self._free.setChecked(bool(tested) and not any(map(trim.is_protected, tested)))

    def _change(self, **changes: object) -> None:
        chosen = set(self._chosen_texts)
        self._trim = Trim.of(self._prompt, self._trim.settings.but(**changes))
        self._show_parts()
        self.parts.choose([number for number, part in enumerate(self._trim.parts) if chosen.intersection(part.texts)])

    def _split_anew(self) -> None:
        self._trim = self._trim.split_anew(self._prompt, self._split.value)
        self._show_parts()

    def _merge_chosen(self) -> None:
        self._change(merge=[*self._other_merges(), self._chosen_texts])

    def _separate_chosen(self) -> None:
        self._change(merge=self._other_merges())

    def _other_merges(self) -> list[list[str]]:
        merged = (part.texts for number, part in enumerate(self._trim.parts) if number not in self._chosen)
        return [texts for texts in merged if len(texts) > 1]

    def _lock_chosen(self) -> None:
        self._change(lock=self._ticked(self._trim.settings.lock, is_on=self._lock.isChecked()))

    def _free_chosen(self) -> None:
        self._change(free=self._ticked(self._trim.settings.free, is_on=self._free.isChecked()))

    def _ticked(self, names: list[str], *, is_on: bool) -> list[str]:
        others = [text for text in self._trim.texts_named(names) if text not in self._chosen_texts]
        return [*others, *self._chosen_texts] if is_on else others

    def _finish(self) -> None:
        self.accept()
        self._use(self._trim.settings)
