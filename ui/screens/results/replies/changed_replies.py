"""How a prompt does against itself: the verdict, its chart, and the replies that changed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.screens.results.actions import Actions
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, label, named, row
from ui.widgets.dialogs import Dialog
from ui.widgets.replies.reply_card import ReplyCard
from ui.widgets.replies.side_by_side import SideBySide
from ui.widgets.tables import ColouredText, TextTable
from workbench.reports.charts import before_and_now_chart, broken_rules_chart
from workbench.reports.text import (
    Account,
    NextStep,
    asked_of,
    is_one_prompt_checked,
    item_texts,
    item_title,
    lacks_too_many,
    since,
)
from workbench.runs.results import Change, replies_behind, rule_tallies
from workbench.store import TrialFilter
from workbench.system import UserError, first_words, shorten

_MOST_ACCOUNTS = 3

OpenReplies = Callable[[str, TrialFilter], None]


def change_cards(actions: Actions, accounts: list[Account], open_replies: OpenReplies) -> list[QWidget]:
    """A comparison has only the warning, so that its own finding stays in sight."""
    results = actions.results
    assert results.plan
    changes = results.changes
    lead = accounts[0]
    if is_one_prompt_checked(results) and not (results.plan.is_recheck or lead.told or results.provisional):
        return _rule_cards(actions, lead, open_replies)
    lines = [label(account.headline, "strong") for account in accounts[1:_MOST_ACCOUNTS]]
    foot = row((label(" ".join(lead.details)), 1))
    if lead.told:
        read = partial(_open, actions.screen, lead.told[0])
        foot.addWidget(button("Read what changed", read, "primary" if results.plan.is_recheck else ""))
    elif not results.provisional and any(measure.counts["failed"] for measure in results.measures):
        foot.addWidget(button(NextStep.RETRY.value, partial(actions.take, NextStep.RETRY), "primary"))
    if not results.plan.is_recheck and not is_one_prompt_checked(results):
        return [card(label(lead.headline, "strong"), foot, *lines, look="caution", spacing=4)]
    if lead.is_an_alarm:
        foot.addWidget(button("Improve the prompt", partial(actions.take, NextStep.IMPROVE)))
    is_well = bool(changes) and not lead.is_an_alarm and not any(map(lacks_too_many, changes))
    look = "found" if is_well else "caution"
    headline = named(label(lead.headline, "verdict"), lead.headline)
    cards: list[QWidget] = [card(headline, foot, *lines, look="card" if results.provisional else look, spacing=6)]
    chart = before_and_now_chart(changes)
    if chart:
        chart = replace(chart, caption=f"Click a bar to read the replies that changed. {chart.caption}".strip())
        cards.append(figure_card(chart, lambda place: _open(actions.screen, changes[place])))
    return cards


def _rule_cards(actions: Actions, account: Account, open_replies: OpenReplies) -> list[QWidget]:
    """For a prompt that was tested by itself."""
    results = actions.results
    tallies = rule_tallies(results)

    def read(place: int) -> None:
        tally = tallies[place]
        open_replies(tally.name, TrialFilter(scores=(tally.failing_score, tally.failing_score)))

    is_broken = any(tally.failed for tally in tallies)
    lacks_replies = any(measure.counts["failed"] for measure in results.measures)
    foot = row((label(" ".join(account.details)), 1))
    if is_broken:
        foot.addWidget(button("Read what failed", partial(read, 0), "primary"))
    step = NextStep.RETRY if lacks_replies else NextStep.RUN_AGAIN
    foot.addWidget(button(step.value, partial(actions.take, step)))
    headline = named(label(account.headline, "verdict"), account.headline)
    cards: list[QWidget] = [card(headline, foot, look="caution" if is_broken or lacks_replies else "card", spacing=6)]
    chart = broken_rules_chart(results)
    return [*cards, figure_card(chart, read)] if chart else cards


def _open(screen: Screen, change: Change) -> None:
    ChangedRepliesDialog(screen, change).open()


class ChangedRepliesDialog(Dialog):
    """Lists the inputs whose score changed, with the chosen one's replies before and now."""

    def __init__(self, screen: Screen, change: Change) -> None:
        if not screen.workspace.runs.find(change.before.run.id):
            raise UserError("The earlier run was deleted. Restore it from the Bin to read its replies.")
        super().__init__(screen, f"What changed on “{first_words(change.rated.name, 70)}”")
        self._workspace = screen.workspace
        self._change = change
        self._positions = list(dict.fromkeys(change.moved))
        if not self._positions:
            self.arrange(label("Every input has the same score as before."), STRETCH)
            return
        self._table = TextTable("Inputs that changed", whole_rows=True)
        self._table.selectionModel().currentRowChanged.connect(self._show_item)
        self._chats = SideBySide(self._table, self._workspace.attachments.find)
        self._table.rows.load(("Now", "Input"), len(self._positions), self._page)
        self._table.fit_columns(480)
        self.arrange((self._chats, 1), size=(1180, 660))
        self._table.selectRow(0)

    def _page(self, start: int, most: int) -> list[list[str]]:
        change = self._change
        setting = change.shift.analysis.setting
        rows = []
        for position in self._positions[start : start + most]:
            way = 1 if position in change.shift.risen else -1
            look = {1: "good", -1: "bad", 0: "text"}[round(setting.gain(way))]
            _, now = replies_behind(self._workspace, change, position)
            rows.append([ColouredText(setting.side(way), look), shorten(item_texts(change.now.plan, now[0]), 300)])
        return rows

    def _show_item(self) -> None:
        line = self._table.currentIndex().row()
        if line < 0:
            return
        change = self._change
        pictures = self._workspace.attachments.find
        before, now = replies_behind(self._workspace, change, self._positions[line])
        cards = []
        for title, subject, turns in ((since(change), change.before, before), ("Now", change.now, now)):
            reply = ReplyCard(title, subject.plan, turns[-1], picture_bytes=pictures)
            cards.append(reply.only(change.measures_to_show(subject)).fill(earlier=turns[:-1]))
        self._chats.show_item(item_title(change.now.plan, now[0]), asked_of(change.now.plan, [now]), cards)
