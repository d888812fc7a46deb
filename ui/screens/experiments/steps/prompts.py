"""The step for the two prompts, pasted as they are."""

from PySide6.QtCore import QSignalBlocker

from ui.desk import Desk
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.equipment.bar import EquipmentBar
from ui.screens.experiments.equipment.documents import FileDrops
from ui.widgets.basics import STRETCH, column, holding, label, row
from ui.widgets.inputs import checkbox, typing_pause
from ui.widgets.texts.joint_scrolling import JointScrolling
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.experiments.design import NAMES, FilledWith, blanks_of
from workbench.grading import word_count
from workbench.prompts import Span, differences
from workbench.starters import as_another_prompt, resembled_prompt, with_known_prompt
from workbench.system import Progress, count, listing

_PAUSE_MS = 250
_NOW = "Paste the prompt that you use now."
_INVITATIONS = (
    f"{_NOW} Or leave this empty, to compare the rewrite with the replies in a chat log.",
    "Paste the one that might take its place. Or leave this empty, to test your prompt by itself.",
)
_TO_IMPROVE = (
    ("Your prompt", _NOW),
    ("Your own rewrite, if you have one", "You can leave this empty. If you paste one, it races with the others."),
)
_RESEMBLES = "This is taken for the next version of"
_AS_USER = "Otherwise each is the system message, and each of your inputs is the user's message."


class PromptsStep(DesignStep):
    """Two editors side by side, with what differs marked."""

    title = "Prompts"
    words = "A chatbot's prompt is usually a system message: standing instructions that its users do not see."
    has_wordings = True

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self._pause = typing_pause(self, _PAUSE_MS, self._settle)
        self._is_edited = False  # since its prompt was last saved under Prompts
        self._editors = [MarkedText(f"{name} prompt", editable=True) for name in NAMES]
        JointScrolling(*self._editors)
        self._lengths = [label(look="small", wrap=False) for _ in NAMES]
        self._about = label(look="soft")
        self._in_user = checkbox("Send the prompt in the user's message", self._settle, _AS_USER)
        self._headings = [label(name, "heading", wrap=False) for name in NAMES]
        self._sides = []
        for heading, editor, length in zip(self._headings, self._editors, self._lengths, strict=True):
            editor.textChanged.connect(self._pause.start)
            self._sides.append(holding(column(row(heading, STRETCH, length), (editor, 1), spacing=4)))
        sides = [(side, 1) for side in self._sides]
        self.equipment = EquipmentBar(desk, draft, self.flush, self._compare)
        self.setLayout(column((row(*sides, spacing=14), 1), row((self._about, 1), self._in_user), self.equipment))
        FileDrops(self, self.equipment.take_dropped)

    @property
    def _texts(self) -> tuple[str, str]:
        return self._editors[0].text, self._editors[1].text

    def enter(self) -> None:
        self.setFocusProxy(self._editors[0])  # so that the first prompt can be pasted at once
        pasted = self.draft.pasted
        self._sides[1].setHidden(self.draft.design.trim is not None)
        sides = _TO_IMPROVE if self.draft.design.is_a_search else zip(NAMES, _INVITATIONS, strict=True)
        for heading, editor, (name, invitation) in zip(self._headings, self._editors, sides, strict=True):
            heading.setText(name)
            editor.setPlaceholderText(invitation)
        for editor, text in zip(self._editors, pasted.texts, strict=True):
            if editor.text != text:
                with QSignalBlocker(editor):
                    editor.setPlainText(text)
        self._in_user.setChecked(pasted.in_user_message)
        self.equipment.banner.hide()
        self._tell_of_a_resemblance()
        self._compare()

    def flush(self) -> None:
        if self._pause.isActive():
            self._settle()
        if self._is_edited:
            self._recognise(saves=True)
            self._is_edited = False

    def _recognise(self, *, saves: bool) -> None:
        before = self.draft.design.dataset
        self.draft.put(with_known_prompt(self.workspace, self.draft.sheet, saves=saves))
        prompt = self.workspace.templates.find(self.draft.sheet.prompt)
        if prompt and self.draft.design.dataset != before:
            self.equipment.banner.note(f"This is “{prompt.name}”, so its inputs and measures came along.")
        self._tell_of_a_resemblance()

    def _tell_of_a_resemblance(self) -> None:
        banner = self.equipment.banner
        prompt = resembled_prompt(self.workspace, self.draft.sheet)
        if prompt:
            banner.note(f"{_RESEMBLES} “{prompt.name}”.", ("It is another prompt", self._set_apart))
        elif banner.text.startswith(_RESEMBLES):
            banner.hide()

    def _set_apart(self) -> None:
        self.flush()
        self.draft.put(as_another_prompt(self.workspace, self.draft.sheet))
        self.enter()

    def _settle(self) -> None:
        self._pause.stop()
        pasted = self.draft.pasted.but(texts=self._texts, in_user_message=self._in_user.isChecked())
        self.draft.put(self.draft.sheet.but(pasted=pasted))
        self._is_edited = True
        self._recognise(saves=False)
        self._compare()

    def _compare(self) -> None:
        texts = self._texts
        self.equipment.refresh()
        for length, text in zip(self._lengths, texts, strict=True):
            length.setText(count(word_count(text), "word") if text else "")

        def work(_: Progress) -> tuple[list[Span], list[Span]]:
            return differences(*texts) if all(texts) else ([], [])

        self.desk.jobs.start(self, work, self._mark, replaces="differences")

    def _mark(self, spans: tuple[list[Span], list[Span]]) -> None:
        if self._pause.isActive() or not self.draft.is_pasted:
            return  # the places no longer fit the text
        for editor, name, own, kind in zip(self._editors, NAMES, spans, ("earlier", "later"), strict=True):
            editor.mark([Stretch(start, end, kind, f"Only in {name}") for start, end in own])
        said = []
        if all(self._texts):
            said.append("What differs is marked." if any(spans) else "The two are the same so far.")
        others = []
        for blank in blanks_of(self.draft.sheet, self.draft.dataset):
            if blank.filling.kind is FilledWith.DOCUMENTS:
                said.append(f"What you attached takes the place of {blank.text}.")
            else:
                others.append(blank.text)
        if others:
            said.append(f"You can fill {listing(others[:4])} in the next step.")
        self._about.setText(" ".join(said))
