"""A variant's family of wordings: the ways to get some, and the list in which to review them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.experiments.study.wording_sources import ParaphraseDialog, ask_for_pasted
from ui.widgets.basics import STRETCH, Choice, button, label, menu_button, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import typing_pause
from ui.widgets.tables import TextTable
from ui.widgets.texts.marked_text import MarkedText
from workbench.analysis import USUAL_WORDINGS
from workbench.experiments.checks import few_wordings
from workbench.experiments.design import Variant
from workbench.grading import word_count
from workbench.politeness import LEVELS, scores_of
from workbench.prompts import Template, check, in_tone, scored_wording, varied_part, with_instruction, without_copies
from workbench.studies.lans import ladder_families
from workbench.system import UserError, count, limits

_PAUSE_MS = 400
_ABOUT = (
    "One wording tells you about that sentence. Many tell you about the idea, and cost no more calls, since each item "
    f"is asked in just one of them. Aim for {USUAL_WORDINGS} that mean the same and differ as much as they can."
)


class WordingsDialog(Dialog):
    """Lists a variant's wordings, to add to, edit or remove."""

    def __init__(
        self, parent: QWidget, desk: Desk, variant: Variant, plain: Template, use: Callable[[list[Template]], object]
    ) -> None:
        """`plain` is the wording round which a tone is built."""
        super().__init__(parent, f"Wordings of {variant.name}", "Use these wordings", self._accept)
        self._desk = desk
        self._plain = plain
        self._use = use
        self._family = variant.wordings
        self._part = varied_part(variant.template)
        self._politeness: dict[str, float | None] = {}
        self._table = TextTable("Wordings", whole_rows=True)
        self._table.selectionModel().currentRowChanged.connect(guarded(self, self._show_wording))
        self._editor = MarkedText("The chosen wording", editable=True)
        self._editor.textChanged.connect(guarded(self, self._edit))
        self._pause = typing_pause(self, _PAUSE_MS, self._score)
        self._summary = label(look="soft")
        self._remove = button("Remove", self._delete, "quiet", "trash-can-outline")
        tools = row(
            button("Type one", self._type_one, picture="plus"),
            button("Paste several…", partial(ask_for_pasted, self, self._add_pasted)),
            menu_button("From the ladder builder", self._tones),
            button("Have a model paraphrase…", self._paraphrase),
            STRETCH,
            self._remove,
        )
        self.arrange(label(_ABOUT, "soft"), tools, (self._table, 5), self._summary, (self._editor, 2), size=(1000, 660))
        self._set(self._family, 0)

    @property
    def _line(self) -> int:
        return max(0, self._table.currentIndex().row())

    def _set(self, family: Sequence[Template], line: int) -> None:
        if len(family) > limits.WORDINGS:
            raise UserError(f"That makes {len(family):,} wordings, above the limit of {limits.WORDINGS} for a variant.")
        self._family = list(family)
        self._table.rows.load(["No.", "Politeness", "Words", "Wording"], len(family), self._page)
        self._table.fit_columns()
        self._table.selectRow(line)
        self._remove.setEnabled(len(family) > 1)
        self._score()

    def _page(self, start: int, most: int) -> list[list[str]]:
        rows = []
        for number, wording in enumerate(self._family[start : start + most], start + 1):
            words = _own_words(wording)
            score = self._politeness.get(words)
            rows.append([str(number), "" if score is None else f"{score:.2f}", str(_length(words)), wording.text])
        return rows

    def _score(self) -> None:
        def show(scores: list[float | None]) -> None:
            self._politeness |= zip(texts, scores, strict=True)
            self._table.rows.reread()
            self._sum_up()

        self._sum_up()
        texts = [words for words in map(_own_words, self._family) if words not in self._politeness]
        work = partial(scores_of, self._desk.services.scorer, texts)
        self._desk.jobs.start(self, work, show, replaces="score")

    def _sum_up(self) -> None:
        texts = list(map(_own_words, self._family))
        lengths = list(map(_length, texts))
        scores = [score for text in texts if (score := self._politeness.get(text)) is not None]
        said = count(len(texts), "wording")
        if len(texts) > 1:
            said += f" of {min(lengths)} to {max(lengths)} words"
            said += f", with a politeness of {min(scores):.2f} to {max(scores):.2f}" if scores else ""
        self._summary.setText(" ".join([f"{said}. Edit the chosen one below.", *few_wordings(len(texts))]))

    def _show_wording(self) -> None:
        with QSignalBlocker(self._editor):
            self._editor.setPlainText(getattr(self._family[self._line], self._part))

    def _edit(self) -> None:
        self._family[self._line] = self._family[self._line].model_copy(update={self._part: self._editor.text})
        self._table.rows.reread()
        self._pause.start()

    def _add(self, new: Sequence[Template]) -> None:
        family = without_copies([*self._family, *new])
        copies = len(self._family) + len(new) - len(family)
        self._set(family, len(family) - 1)
        self.banner.note(f"Left out {count(copies, 'copy', 'copies')} of another wording." if copies else "")

    def _type_one(self) -> None:
        self._set([*self._family, self._family[self._line]], len(self._family))
        self._editor.setFocus()

    def _add_pasted(self, texts: Sequence[str]) -> None:
        self._add([with_instruction(self._family[0], text) for text in texts])

    def _paraphrase(self) -> None:
        ParaphraseDialog(self, self._desk, self._family, self._add).open()

    def _tones(self) -> list[Choice | None]:
        stock = [(level.capitalize(), in_tone(self._plain, level)) for level in LEVELS]
        built = list(ladder_families(self._desk.workspace).items())
        choices: list[Choice | None] = [
            (f"{name}: {count(len(family), 'wording')}", partial(self._replace, family))
            for name, family in stock + built
        ]
        if built:
            choices.insert(len(stock), None)
        return choices

    def _replace(self, family: Sequence[Template]) -> None:
        before = self._family
        self._set(family, 0)
        self.banner.note(
            "These model-written wordings took the place of the list.", ("Undo", partial(self._set, before, 0))
        )

    def _delete(self) -> None:
        before = self._family
        line = self._line
        self._set([*before[:line], *before[line + 1 :]], min(line, len(before) - 2))
        self.banner.note(f"Removed wording {line + 1}.", ("Undo", partial(self._set, before, line)))

    def _accept(self) -> None:
        for line, wording in enumerate(self._family):
            problems = [problem.text for problem in check(wording.text)]
            if problems or not wording.text.strip():
                self._table.selectRow(line)
                raise UserError(
                    f"Wording {line + 1}: {problems[0] if problems else 'It is empty. Write or remove it.'}"
                )
        self.closing(self._use)(without_copies(self._family))


def _own_words(wording: Template) -> str:
    return scored_wording(wording.text).text


def _length(words: str) -> int:
    return word_count(words.replace("…", " "))
