"""Two versions side by side, with their differences and their politeness."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.prompts.gauge import Gauge
from ui.widgets.basics import button, card, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Picker
from ui.widgets.texts.joint_scrolling import JointScrolling
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.prompts import Template, differences, scored_wording


class CompareDialog(Dialog):
    """Shows how two versions of a template differ."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        choices: Sequence[tuple[Template, str]],
        use: Callable[[Template], object],
        *,
        with_gauges: bool,
        left: Template | None = None,
    ) -> None:
        """The first choice is the present text. It stands beside `left`, or else beside the first that differs."""
        super().__init__(parent, "Compare versions")
        self._desk = desk
        self._templates = [template for template, _ in choices]
        names = list(enumerate(name for _, name in choices))
        self.pickers = [Picker(f"{side} version", self._compare, names) for side in ("Left", "Right")]
        self.texts = [MarkedText("Left text"), MarkedText("Right text")]
        JointScrolling(*self.texts)
        self.gauges = [Gauge(), Gauge()]
        differing = (template for template in self._templates if template != self._templates[0])
        self.pickers[0].put(self._templates.index(left or next(differing, self._templates[0])))

        def take() -> None:
            use(self._templates[self.pickers[0].value])
            self.accept()

        tops = row((self.pickers[0], 1), button("Use this text", take)), row(self.pickers[1])
        sides = [
            (card(top, (text, 1), gauge), 1) for top, text, gauge in zip(tops, self.texts, self.gauges, strict=True)
        ]
        self.arrange((row(*sides, spacing=12), 1), size=(940, 560))
        self._with_gauges = with_gauges
        for gauge in self.gauges:
            gauge.setVisible(with_gauges)
        self._compare()

    def _compare(self) -> None:
        texts = [self._templates[picker.value].text for picker in self.pickers]
        scorer = self._desk.services.scorer
        for box, gauge, text, spans, kind in zip(
            self.texts, self.gauges, texts, differences(*texts), ("earlier", "later"), strict=True
        ):
            box.setPlainText(text)
            box.mark([Stretch(start, end, kind, "Only in this version") for start, end in spans])
            if not self._with_gauges:
                continue
            gauge.show_notice("Scoring…")
            gauge.strip.setCursor(Qt.CursorShape.ArrowCursor)  # there is no editor to go to
            words = scored_wording(text).text
            self._desk.jobs.start(
                gauge, partial(scorer.explain, words), partial(gauge.show_reading, words), replaces="score"
            )
