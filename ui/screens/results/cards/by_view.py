"""Which cards each view has."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.screens.results.actions import Actions
from ui.screens.results.cards.checks import checks_card
from ui.screens.results.cards.finding import notes_cards, plan_cards, replication_cards, sentences_card
from ui.screens.results.cards.scorecard import last_try_card, scorecard_card
from ui.screens.results.people.card import invitation, people_card
from ui.screens.results.replies.doubtful_replies import readings_card
from ui.widgets.basics import button, card, label, row
from workbench.reports import FindingView
from workbench.reports.charts import scorecards
from workbench.reports.text import NextStep, cost_in_words, grounds_of
from workbench.runs.results import MeasureResults, Results, SinceLastTry
from workbench.store import TrialFilter


def finding_details(
    actions: Actions, view: FindingView, since: SinceLastTry | None, open_replies: Callable[[str, TrialFilter], None]
) -> list[QWidget]:
    """What stands under the headline and its chart."""
    results = actions.results
    details = replication_cards(results) + _people_cards(actions, results.measures)
    hangs_on_reading = view.steps is not None and view.steps.best is NextStep.SETTLE
    if hangs_on_reading or (results.plan and results.plan.was_read_by_older_rules):
        details += _reading_cards(actions)
    by_model = scorecards(results)
    if by_model:
        tools = [button("Add a measure", actions.add_measure, "quiet")] if results.run else []
        details.append(scorecard_card(by_model, open_replies, *tools))
    if since and since.changes:
        details.append(last_try_card(since, results.analysis.variants, open_replies))
    return [*details, sentences_card(view, results), *plan_cards(results), *notes_cards(view)]


def trust_opening(actions: Actions, view: FindingView) -> list[QWidget]:
    results = actions.results
    shown = results.shown
    cards = [checks_card(view, actions)] if view.checks or len(results.analysis.variants) > 1 else []
    cards += [*_reading_cards(actions), *notes_cards(view)]
    cards.append(card(label("What it rests on", "heading"), *map(label, grounds_of(results)), spacing=4))
    cards += plan_cards(results) + _people_cards(actions, [shown])
    if shown.rated and shown.rated.judge and not shown.raters and not results.provisional:
        cards.append(invitation(partial(actions.ask_people, shown.name)))
    return cards


def cost_opening(results: Results) -> list[QWidget]:
    assert results.run
    total = label(f"This run's cost: {cost_in_words(results, results.run)}", "verdict")
    return [
        card(total, label("That is for all its calls. The charts count only the replies that are compared.", "soft"))
    ]


def _people_cards(actions: Actions, measures: Sequence[MeasureResults]) -> list[QWidget]:
    is_named = len(actions.results.measures) > 1
    is_plain = actions.results.needs_deciding
    cards = (
        people_card(measure, is_named, partial(actions.ask_people, measure.name), is_plain=is_plain)
        for measure in measures
    )
    return [made for made in cards if made]


def _reading_cards(actions: Actions) -> list[QWidget]:
    results = actions.results
    if results.plan and results.plan.was_read_by_older_rules:
        again = button("Grade it again", actions.grade_by_todays_rules)
        return [card(row((label("Today's rules read replies better than those that graded this run."), 1), again))]
    if results.shown.readings and not results.provisional:
        return [readings_card(results.shown.readings, actions.settle, actions.ask_for_a_reader)]
    return []
