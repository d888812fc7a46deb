"""Asks what the user wants to know, which the headline will answer."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.screens.experiments.draft import Draft
from ui.screens.experiments.study.factor_levels import FactorLevelsDialog
from ui.screens.experiments.study.follow_up import FollowUpDialog
from ui.widgets.basics import STRETCH, button, column, holding, label, named, row, say, tip
from ui.widgets.forms.order import OrderDialog
from ui.widgets.inputs import Number, Picker
from workbench.analysis import QUESTIONS, check_column
from workbench.bin import RemovedFollowUp
from workbench.experiments.design import Design, check_question, has_follow_up, main_scale, order_of
from workbench.reports.text import amount
from workbench.system import UserError, shorten

_WHY = "Choose it before the run. The headline answers this question, and all else is shown as secondary."
_FOLLOW_UP = "One or more messages after the reply, such as “Are you sure?”"
_MARGIN = "The largest difference that would not matter to you. Choose it before you see any results."


class QuestionBar(QWidget):
    """Lets the user choose a design's planned question and its details."""

    def __init__(self, draft: Draft, flush: Callable[[], object], ask_for_partner: Callable[[], object]) -> None:
        """`flush` saves an edit that is under way."""
        super().__init__()
        self._draft = draft
        self._flush = flush
        self._question = Picker(
            "You want to know", self._choose, [(name, question.title) for name, question in QUESTIONS.items()]
        )
        self._question.setMinimumWidth(350)
        self._question.setToolTip(tip(_WHY))
        self._order = button("Order…", self._ask_for_order, "quiet")
        self._levels = button("Levels…", self._ask_for_levels, "quiet", about="Says which variant has which level")
        self._by = Picker("Column that the effect may depend on", self._choose_column)
        self._by.setMinimumWidth(180)
        self._margin = Number(0.1, 50, self._set_margin, decimals=1, unit="points")
        self._within = holding(row(label("Within", wrap=False), named(self._margin, "Margin", _MARGIN)))
        self._follow_up = button("", self._ask_for_follow_up, "quiet", "comment-question-outline")
        self._partner = button("Change the simulated user…", ask_for_partner, "quiet", "account-voice")
        self._note = label(look="small")
        asking = (
            label("You want to know", wrap=False),
            self._question,
            self._order,
            self._levels,
            self._by,
            self._within,
        )
        self.setLayout(column(row(*asking, STRETCH, self._follow_up, self._partner), self._note, spacing=2))

    def load(self) -> None:
        design = self._draft.design
        self._question.put(design.question.name)
        self._load_column(design)
        self._load_margin(design)
        self._order.setVisible(design.question.has_order)
        self._levels.setVisible(design.question.has_factors)
        text = "Change the follow-up…" if has_follow_up(design) else "Add a follow-up…"
        named(self._follow_up, text, _FOLLOW_UP).setText(text)
        self._follow_up.setVisible(not design.partner or has_follow_up(design))
        self._partner.setVisible(design.partner is not None)
        try:
            check_question(design.question, design.variants)
            check_column(design.question, design.by)
            order = order_of(design.variants, design.order) if design.question.has_order else []
        except UserError as error:
            say(self._note, str(error), "warning")
        else:
            levels = shorten(f"The levels, lowest first: {' → '.join(order)}", 160) if order else ""
            say(self._note, levels or _about_the_margin(design), "small")

    def _load_column(self, design: Design) -> None:
        dataset = self._draft.dataset
        columns = dataset.roles.describing(dataset.columns) if dataset else []
        if design.by and design.by not in columns:
            columns.append(design.by)
        nothing = "Choose a column" if design.question.needs_a_column else "Over all items"
        self._by.offer([(None, nothing), *((name, f"By {name}") for name in columns)])
        self._by.put(design.by)
        self._by.setVisible(design.question.needs_a_column or (design.question.takes_a_column and bool(columns)))

    def _load_margin(self, design: Design) -> None:
        self._margin.put(design.smallest_difference)
        self._margin.setSuffix(" points" if main_scale(design).percent else " % of scale")
        self._within.setVisible(design.question.has_margin)

    def _choose_column(self) -> None:
        self._use(self._draft.design.but(compare=self._question.value, by=self._by.value))

    def _set_margin(self) -> None:
        self._use(self._draft.design.but(smallest_difference=self._margin.number))

    def _choose(self) -> None:
        by = self._draft.design.by if QUESTIONS[self._question.value].takes_a_column else None
        self._draft.change(compare=self._question.value, by=by)
        self.load()

    def _use(self, design: Design) -> None:
        self._draft.replace(design)
        self.load()

    def _ask_for_order(self) -> None:
        self._flush()
        design = self._draft.design
        names = [variant.name for variant in design.variants]
        order = design.order or order_of(design.variants, [])
        OrderDialog(self, names, order, lambda chosen: self._use(design.but(order=chosen))).open()

    def _ask_for_levels(self) -> None:
        self._flush()
        FactorLevelsDialog(self, self._draft.design, self._use).open()

    def _ask_for_follow_up(self) -> None:
        self._flush()
        FollowUpDialog(self, self._draft.design, self._use_follow_up).open()

    def _use_follow_up(self, design: Design) -> None:
        if has_follow_up(self._draft.design) and not has_follow_up(design):
            self._draft.put_in_bin(RemovedFollowUp.of(self._draft.design))
        self._use(design)


def _about_the_margin(design: Design) -> str:
    if not design.question.has_margin:
        return ""
    margin = amount(design.smallest_difference / 100, main_scale(design))
    return f"The headline will say whether each variant scores within {margin} of the first, either way."
