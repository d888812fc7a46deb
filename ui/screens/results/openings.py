"""The cards in words that stand above the charts of a view."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.screens.results.actions import Actions
from ui.screens.results.finding import caution_cards, decision_cards, finding_cards, plan_cards
from ui.screens.results.last_try import last_try_card
from ui.screens.results.people.card import invitation, people_card
from ui.screens.results.scorecard import scorecard_card
from ui.screens.results.settling import readings_card
from ui.widgets.basics import STRETCH, button, card, holding, label, menu_button, row
from workbench.reports.next_steps import next_steps
from workbench.reports.report import cost_in_words
from workbench.reports.scorecard import scorecards
from workbench.reports.trust import NO_WARNING, grounds
from workbench.runs.results import MeasureResults, Results
from workbench.runs.tries import SinceLastTry
from workbench.store.trial_reading import TrialFilter


def finding_opening(
    actions: Actions, since: SinceLastTry | None, open_replies: Callable[[str, TrialFilter], None]
) -> list[QWidget]:
    """The same whichever measure the charts are by."""
    results = actions.results
    verdicts = decision_cards(results) or finding_cards(results)
    details: list[QWidget] = []
    for scorecard in scorecards(results):
        title = f"Scorecard: {scorecard.model}" if len(results.analysis.models) > 1 else "Scorecard"
        adding = button("Add a measure", actions.add_measure, "quiet")
        details.append(scorecard_card(scorecard, title, open_replies, adding))
    if since and since.changes:
        details.append(last_try_card(since, results.analysis.variants, open_replies))
    if results.needs_deciding:
        details += finding_cards(results)
    qualms = plan_cards(results) + caution_cards(results)
    details = details + qualms if results.needs_deciding else qualms + details
    readings = results.shown.readings
    if (readings and readings.decide_the_verdict) or (results.plan and results.plan.was_read_by_older_rules):
        details += _reading_cards(actions)
    people = _people_cards(actions, results.measures)
    # A decision heeds people, but a finding above theirs would mislead if they overturn it or have yet to rate.
    is_overturned = bool(results.shown.people and results.shown.people.overturns) and not results.needs_deciding
    is_for_people = bool(results.plan and results.plan.main.measure.by_people)
    answers = people + verdicts if is_overturned or is_for_people else verdicts + people
    return [*answers, *_next_step_cards(actions), *details]


def trust_opening(actions: Actions) -> list[QWidget]:
    results = actions.results
    shown = results.shown
    cards: list[QWidget] = [card(label("What it rests on", "heading"), *map(label, grounds(results)), spacing=4)]
    cards += caution_cards(results) or [card(label(NO_WARNING))]
    cards += plan_cards(results) + _reading_cards(actions) + _people_cards(actions, [shown])
    if shown.rated and shown.rated.judge and not shown.raters and not results.provisional:
        cards.append(invitation(partial(actions.ask_people, shown.name)))
    return cards


def cost_opening(results: Results) -> list[QWidget]:
    assert results.run
    total = label(f"This run's cost: {cost_in_words(results, results.run)}", "verdict")
    return [card(total, label("That is for all its calls. The charts compare the variants' own replies.", "soft"))]


def _next_step_cards(actions: Actions) -> list[QWidget]:
    steps = next_steps(actions.results)
    if steps is None:
        return []
    best = button(steps.best.value, partial(actions.take, steps.best), "primary")
    line = row(label("Next", "strong", wrap=False), best, (label(steps.why, "soft"), 1), spacing=12)
    if steps.others:
        others = [(step.value, partial(actions.take, step)) for step in steps.others]
        line.addWidget(menu_button("Other steps", lambda: others))
    return [card(line, margin=10)]


def _people_cards(actions: Actions, measures: Sequence[MeasureResults]) -> list[QWidget]:
    is_named = len(actions.results.measures) > 1
    cards = (people_card(each, is_named, partial(actions.ask_people, each.name)) for each in measures)
    return [each for each in cards if each]


def _reading_cards(actions: Actions) -> list[QWidget]:
    results = actions.results
    if results.plan and results.plan.was_read_by_older_rules:
        return [holding(row(button("Grade it again", actions.grade_by_todays_rules), STRETCH))]
    if results.shown.readings and not results.provisional:
        return [readings_card(results.shown.readings, actions.settle, actions.ask_for_a_reader)]
    return []
