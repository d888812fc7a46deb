"""A template's two messages, with the gauge and the preview beside them."""

import itertools
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.prompts.editor import TemplateEditor
from ui.screens.prompts.gauge import Gauge
from ui.screens.prompts.preview import Preview
from ui.screens.prompts.suggestions import SuggestionsDialog
from ui.widgets.basics import STRETCH, Choice, Part, button, card, column, label, menu_button, named, refill, row
from ui.widgets.inputs import typing_pause
from ui.widgets.notices import Banner
from ui.widgets.texts.marked_text import Stretch
from workbench.experiments.design import DOCUMENTS, Design
from workbench.politeness import Scorer, ToneReading
from workbench.prompts import (
    TAG,
    Problem,
    Template,
    Wording,
    check,
    column_for,
    lone_names_in,
    placeholders,
    scored_wording,
    wording_of,
)
from workbench.system import preferences, shorten

_BETWEEN = "\n\n"  # the two messages, which are scored as one text
_PAUSE_MS = 200
_NUDGE_LETTERS = 28  # what fits under the gauge
_CHIP_LETTERS = 28  # what fits under the editor, counting three for a chip's edges


class Studio(QWidget):
    """Edits one template, and saves it as it changes."""

    forked = Signal(str, object)  # how it differs, and a template to keep beside this one

    def __init__(
        self,
        desk: Desk,
        save: Callable[[Template], object],
        above_preview: Part | None = None,
        below_preview: Part | None = None,
    ) -> None:
        """`save` is called after a pause in typing. If it fails, it is called again at the next pause or flush."""
        super().__init__()
        self._desk = desk
        self._save = save
        self._loaded = Template()
        self.ask_for_values: Callable[[], object] | None = None  # where there is an experiment to keep them
        self.system = TemplateEditor("System message", "Optional: who the model should be")
        self.user = TemplateEditor("User message", "Write your instruction, then insert a field from your data")
        self.gauge = Gauge()
        self.preview = Preview(desk)
        self.trouble = Banner(closable=False)
        self._focused = self.user
        self._chips = row(spacing=4)
        self._nudges = [button("", partial(self._suggest, raising), "quiet") for raising in (True, False)]
        self._name_scorer(desk.services.scorer)
        self._pause = typing_pause(self, _PAUSE_MS, self._settle)
        self._scored = Wording("", [])
        self.gauge.strip.chosen.connect(self._go_to)
        self.preview.fields_changed.connect(self._offer_fields)
        for editor in (self.system, self.user):
            editor.textChanged.connect(self._pause.start)
            editor.installEventFilter(self)
        self._writing = column(
            *(label("System message", "strong"), (self.system, 1), label("User message", "strong"), (self.user, 4)),
            *(row(self._chips, STRETCH), self.trouble),
            spacing=6,
        )
        looking = card(*filter(None, [above_preview, (self.preview, 1), below_preview]))
        self._tone = card(self.gauge, self._tone_tools(), spacing=4)
        self._unfolding = button("How polite does it read?", partial(self.offer_gauge, True), "quiet", "gauge")
        self._unfolding.hide()
        self.setLayout(
            row(
                (self._writing, 6),
                (column(self._tone, (looking, 1), self._unfolding, spacing=10), 5),
                spacing=14,
            )
        )

    @property
    def template(self) -> Template:
        return self._loaded.model_copy(update={"system": self.system.text, "user": self.user.text})

    def load(self, template: Template, design: Design | None = None) -> None:
        """The values and documents are those of `design`."""
        self.preview.set_design(design)
        self._pause.stop()
        self._loaded = template
        self.system.load(template.system)
        self.user.load(template.user)
        self._offer_fields()

    def set_design(self, design: Design | None) -> None:
        self.preview.set_design(design)
        self._offer_fields()

    def offer_gauge(self, is_wanted: bool) -> None:
        """Where tone is not the subject it is folded away, and nothing is scored."""
        if is_wanted != self.preview.shows_tone:
            self.preview.shows_tone = is_wanted
            self._tone.setVisible(is_wanted)
            self._unfolding.setHidden(is_wanted)
            self._examine()

    def flush(self) -> None:
        if self.template != self._loaded:
            self._settle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, TemplateEditor):
            self._focused = watched
        return False

    def _tone_tools(self) -> Part:
        def scorers() -> list[Choice]:
            titles = self._desk.services.scorers.titles
            wanted = preferences.load().scorer
            chosen = wanted if wanted in titles else next(iter(titles))
            return [(name + "  ✓" * (key == chosen), partial(self._choose_scorer, key)) for key, name in titles.items()]

        return row(*self._nudges, STRETCH, menu_button("Scorer", scorers, "quiet"), spacing=0)

    def _choose_scorer(self, key: str) -> None:
        with preferences.editing() as saved:
            saved.scorer = key
        self.gauge.show_notice("")
        self._examine()

    def _name_scorer(self, scorer: Scorer) -> None:
        self.gauge.show_measure(scorer.measure)
        names = [f"More {direction}" for direction in scorer.directions]
        shown = names if sum(map(len, names)) <= _NUDGE_LETTERS else ["Score higher", "Score lower"]
        for nudge, name in zip(self._nudges, shown, strict=True):
            named(nudge, name).setText(name.replace("&", "&&"))

    def _suggest(self, raising: bool) -> None:
        self.flush()
        title = f"More {self._desk.services.scorer.directions[not raising]}"
        in_user = wording_of(self.user.text).text or not self.system.text
        editor = self.user if in_user and (self._focused is self.user or not self.system.text) else self.system
        part = "user" if editor is self.user else "system"

        def whole(text: str) -> str:
            template = self._loaded.model_copy(update={part: text})
            return f"{template.system}{_BETWEEN}{template.user}"

        def fork(text: str) -> None:
            self.forked.emit(title.lower(), self.template.model_copy(update={part: text}))

        SuggestionsDialog(self, self._desk, raising, editor, whole, fork).open()

    def _settle(self) -> None:
        self._examine()
        template = self.template
        if template != self._loaded:
            if self._desk.workspace.read_only:
                self._loaded = template  # no later try could succeed, so the user is told once and may move on
            self._save(template)
            self._loaded = template

    def _offer_fields(self) -> None:
        fields = self.preview.fields
        for editor in (self.system, self.user):
            editor.fields.setStringList(fields)
        widths = [min(12, len(name)) + 3 for name in fields]
        shown = sum(length <= _CHIP_LETTERS for length in itertools.accumulate(widths))
        chips = [
            button(f"+ {shorten(name, 12)}", partial(self._insert, name), "chip", about="Insert this field")
            for name in fields[:shown]
        ]
        if len(fields) > shown:
            chips.append(
                menu_button("More", lambda: [(name, partial(self._insert, name)) for name in fields[shown:]], "chip")
            )
        refill(self._chips, chips)
        self._examine()

    def _insert(self, field: str) -> None:
        self._focused.insert_field(field)

    def _examine(self) -> None:
        template = self.template
        preview = self.preview
        is_mostly_system = len(template.system) > len(template.user)
        self._writing.setStretchFactor(self.system, 12 if is_mostly_system else 1)
        filler = preview.filler
        self.trouble.hide()
        for editor in (self.system, self.user):
            problems = check(filler.without_values(editor.text), preview.known, preview.target, template.dialect)
            kept = [stretch for stretch in editor.stretches if stretch.kind != "problem"]
            editor.mark([Stretch(problem.start, problem.end, "problem", problem.text) for problem in problems] + kept)
            for problem in problems[:1]:
                where = f"{editor.accessibleName()}, line {problem.line}"
                self.trouble.problem(f"{where}: {problem.text}", *self._mends(editor, problem))
        if not self.trouble.text:
            self._offer_column()
        preview.show_template(template)
        self._score(template)

    def _mends(self, editor: TemplateEditor, problem: Problem) -> list[Choice]:
        mends: list[Choice] = []
        if problem.suggestion:
            mends.append(("Fix", partial(editor.replace, problem.start, problem.end, problem.suggestion)))
        names = [tag.name for tag in lone_names_in(editor.text) if tag.start < problem.end and problem.start < tag.end]
        if self.ask_for_values and set(names) - {DOCUMENTS, self.preview.target, *(self.preview.known or ())}:
            mends.append(("Give it a value…", self.ask_for_values))
        return mends

    def _offer_column(self) -> None:
        """For the first placeholder that is not written as a field."""
        filler = self.preview.filler
        for editor in (self.system, self.user):
            for placeholder in placeholders(TAG.sub(lambda tag: " " * len(tag[0]), editor.text)):
                if filler.settles(placeholder):
                    continue
                name = column_for(placeholder, self.preview.fields)
                fill = partial(editor.replace, placeholder.start, placeholder.end, f"{{{{ {name} }}}}")
                said = f"“{placeholder.text}” looks like a placeholder, and would be sent as it is."
                if name:
                    self.trouble.caution(said, (f"Fill it from {shorten(name, 16)}", fill))
                elif self.ask_for_values:
                    self.trouble.caution(said, ("Give it a value…", self.ask_for_values))
                else:
                    self.trouble.caution(f"{said} To fill it from your data, put a field in its place.")
                return

    def _score(self, template: Template) -> None:
        if not self.preview.shows_tone:
            self._desk.jobs.cancel(self, "score")
            return
        scorer = self._desk.services.scorer
        wording = scored_wording(f"{template.system}{_BETWEEN}{template.user}")
        self._name_scorer(scorer)
        if not wording.text:
            self._desk.jobs.cancel(self, "score")
            self.gauge.show_notice(
                "It has no words of its own to score." if template.text else "Write something to see its score."
            )
            return
        if self.gauge.score is None:
            self.gauge.show_notice("Getting the scorer ready…")
        self._desk.jobs.start(
            self,
            lambda progress: scorer.explain(wording.text, progress),
            partial(self._show_reading, template, wording),
            on_error=lambda error: self.gauge.show_notice(str(error)),
            replaces="score",
        )

    def _go_to(self, start: int, end: int) -> None:
        """To a sentence of the text that was scored."""
        start = self._scored.origins[start]
        end = self._scored.origins[end - 1] + 1
        offset = len(self.system.text + _BETWEEN)
        if start < offset:
            self.system.select(start, end)
        else:
            self.user.select(start - offset, end - offset)

    def _show_reading(self, template: Template, wording: Wording, reading: ToneReading) -> None:
        self._scored = wording
        self.gauge.show_reading(wording.text, reading)
        if template != self.template:
            return  # the places no longer fit the text
        for editor, offset in ((self.system, 0), (self.user, len(template.system + _BETWEEN))):
            stretches = [stretch for stretch in editor.stretches if stretch.kind == "problem"]
            for highlight in reading.highlights:
                start, end = wording.origins[highlight.start] - offset, wording.origins[highlight.end - 1] + 1 - offset
                if 0 <= start < len(editor.text):
                    about = f"{highlight.name or 'This phrase'}: {highlight.effect:+.2f}"
                    stretches.append(Stretch(start, end, "up" if highlight.effect > 0 else "down", about))
            editor.mark(stretches)
