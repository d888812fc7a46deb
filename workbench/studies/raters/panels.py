"""Draws a run's sample for people to rate, shows it blind, and keeps what they answer."""

import functools
import random
import secrets
from collections.abc import Mapping, Sequence

from workbench.chat import Enclosures
from workbench.experiments.design import text_of
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.experiments.plan.used_columns import own_texts
from workbench.grading import Rater, RaterKind, Score, ScoreKey
from workbench.grading.case import as_said
from workbench.grading.judged import Judged
from workbench.grading.rating import Rating
from workbench.people.codes import new_mark
from workbench.people.foreword import Person
from workbench.people.panel import ME, Card, Panel, Shown, Tie
from workbench.people.task import asking_for
from workbench.runs.results.people import mean_ratings, panel_of
from workbench.store import Workspace
from workbench.store.runs.lookup import Trial
from workbench.store.runs.panels import TrialPlace
from workbench.store.runs.scores import NewScore
from workbench.studies.raters.rating_intake import Options, RatingIntake
from workbench.system.errors import UserError
from workbench.tasks import TASKS

MOST_CARDS = 5000
# Cards are shuffled among so many items at a time, so that someone who stops early has rated whole items.
_ITEMS_SHUFFLED = 10


def measures_for_people(plan: Plan) -> list[str]:
    """The names of those that people can score, with those that only they score first."""
    rated = [entry for entry in plan.rated_measures if asking_for(entry.measure) and not entry.is_second_opinion]
    return [entry.name for entry in sorted(rated, key=lambda entry: not entry.measure.by_people)]


class RatingTask:
    """Of one measure of one run. The panel is read anew for each step, since a job and the window both change it."""

    def __init__(self, workspace: Workspace, run: int, rated: RatedMeasure) -> None:
        asking = asking_for(rated.measure)
        self._plan = plan_of(workspace.runs.get(run))
        if asking is None:
            raise UserError(f"People cannot score “{rated.name}”. Add a measure that asks them a question.")
        if not self._plan.source.columns:
            raise UserError(
                "This run has no copy of its items' own text, so it cannot be shown blind. Launch it again."
            )
        self._workspace = workspace
        self._run = run
        self.rated = rated
        self.asking = asking

    @property
    def panel(self) -> Panel:
        """A new one is stored only once it has a sample."""
        measure = self.rated.measure
        return panel_of(self._workspace, self._run, self.rated) or Panel(
            measure=measure.name,
            asking=self.asking,
            background=measure.background.strip() if isinstance(measure, Judged) else "",
            mark=new_mark(),
            secret=secrets.token_hex(16),
            seed=self._plan.sample.seed,
        )

    @property
    def cards_an_item(self) -> int:
        """About."""
        plan = self._plan
        turns = 1 if plan.last_turn_only else round(1 + plan.later_turns / plan.items)
        pairs = [(model, variant) for model in range(len(plan.models)) for variant in range(len(plan.variants))]
        return turns * sum(not (self.asking.is_pair and plan.is_baseline(*pair)) for pair in pairs)

    def undrawn(self) -> list[int]:
        """The answered items that are not in the sample yet, in the order in which they will be drawn."""
        panel = self.panel
        drawn = set(panel.positions)
        answered = self._workspace.panels.answered_items(self._run)
        random.Random(f"people {panel.seed}").shuffle(answered)
        return [position for position in answered if position not in drawn]

    def draw(self, more: int) -> None:
        """The cards that exist keep their numbers, so pages that were sent out still fit."""
        self._plan.check_has_texts()
        panel = self.panel
        positions = self.undrawn()[:more]
        if not positions:
            raise UserError("There is no further item with replies to draw.")
        if len(panel.cards) + len(positions) * self.cards_an_item > MOST_CARDS:
            raise UserError(f"That would be more than {MOST_CARDS:,} replies to rate. Draw fewer items.")
        cards = list(panel.cards)
        ties = list(panel.ties)
        ends = [*panel.batch_ends, len(cards)]
        for start in range(0, len(positions), _ITEMS_SHUFFLED):
            some = self._cards_of(positions[start : start + _ITEMS_SHUFFLED])
            random.Random(f"{panel.secret} {len(cards)}").shuffle(some)
            for card in some:
                replies = self._show(card, False).replies
                if card.against and replies[0] == replies[1]:
                    ties.append(Tie(trial=card.trial, against=card.against, after=len(cards)))
                else:
                    cards.append(card)
            ends.append(len(cards))
        if not cards:
            raise UserError("The replies to these items are the same in every pair, so there is nothing to rate.")
        self.save(panel.but(positions=[*panel.positions, *positions], cards=cards, ties=ties, batch_ends=ends))

    def shown(self, panel: Panel, numbers: Sequence[int] | None = None) -> list[Shown]:
        cards = panel.cards if numbers is None else [panel.cards[number] for number in numbers]
        with_bytes = functools.cache(self._workspace.attachments.filled)  # an item's cards share its pictures
        shown = []
        for card in cards:
            plain = self._show(card, panel.is_swapped(card))
            enclosed = with_bytes(Enclosures(plain.history, plain.pictures))
            shown.append(plain._replace(history=enclosed.history, pictures=enclosed.pictures))
        return shown

    @property
    def documents(self) -> str:
        """Raters get them whichever prompts had them, as a judge does."""
        return text_of(self._workspace, self._plan.documents)

    def options(self) -> dict[str, Options]:
        """What each person has answered."""
        panel = self.panel
        numbers = {card.trial: number for number, card in enumerate(panel.cards)}
        keys = {number: key for key, number in panel.numbers.items()}
        found: dict[str, Options] = {key: {} for key in panel.people}
        for trial, person, value in self._workspace.panels.ratings(panel, list(keys)):
            found[keys[person]][numbers[trial]] = panel.option_of(panel.cards[numbers[trial]], value)
        return found

    def intake(self) -> RatingIntake:
        return RatingIntake(self.panel, self.options())

    def keep(self, people: Mapping[str, Person], options: Mapping[str, Options]) -> None:
        panel = self.panel
        numbers = dict(panel.numbers)
        taken = [number for other in self._workspace.panels.all(self._run) for number in other.numbers.values()]
        newcomers = [key for key in people if key not in numbers]
        numbers |= {key: number for number, key in enumerate(newcomers, max(taken, default=0) + 1)}
        scores = []
        for key, own in options.items():
            rater = ScoreKey(panel.measure, Rater(RaterKind.PERSON, numbers[key]))
            for number, option in own.items():
                card = panel.cards[number]
                scores.append(NewScore(card.trial, rater, Score("rated", panel.value_of(card, option)), card.against))
        with self._workspace.connection.writing():
            self._workspace.scores.add(scores)
            self._workspace.panels.save(self._run, panel.but(people={**panel.people, **people}, numbers=numbers))

    def save(self, panel: Panel) -> None:
        self._workspace.panels.save(self._run, panel)

    def set_up(self, labels: Mapping[str, str], keeps_names: bool) -> None:
        """All who answer must have seen the same scale."""
        panel = self.panel
        labels = {option: " ".join(text.split()) for option, text in labels.items() if text.strip()}
        if labels != panel.labels and panel.people.keys() - {ME}:
            raise UserError("People have answered already, so the scale's labels can no longer be changed.")
        self.save(panel.but(labels=labels, keeps_names=keeps_names))

    def publish(self) -> None:
        """Where people alone score the measure, their means become its scores."""
        if not self.rated.measure.by_people:
            return
        panel = self.panel
        means = mean_ratings(self._workspace, panel)
        scores = []
        for place in self._workspace.panels.places(self._run, panel.positions):
            score = Score("rated", means[place.trial]) if place.trial in means else Score("unrated")
            scores.append(NewScore(place.trial, self.rated.key, score))
        self._workspace.scores.add(scores)

    def _cards_of(self, positions: Sequence[int]) -> list[Card]:
        plan = self._plan
        places = self._workspace.panels.places(self._run, positions)
        if plan.last_turn_only:  # only the last turn counts
            places = list({(place.item, place.model, place.variant): place for place in places}.values())
        if not self.asking.is_pair:
            return [Card(trial=place.trial) for place in places]

        def spot(place: TrialPlace, model: int, variant: int) -> tuple[int, int, int, int]:
            return place.item, model, variant, 0 if plan.last_turn_only else place.turn

        trials = {spot(place, place.model, place.variant): place.trial for place in places}
        cards = []
        for place in places:
            against = trials.get(spot(place, *plan.baseline_of(place.model, place.variant)))
            if against not in {None, place.trial}:
                cards.append(Card(trial=place.trial, against=against))
        return cards

    def _show(self, card: Card, is_swapped: bool) -> Shown:
        reading = self._workspace.reading
        trials = reading.get([card.trial, card.against] if card.against else [card.trial])
        texts = own_texts(self._plan, trials[0].cells)
        replies = [_exchange(reading.conversation(self._run, trial)[: trial.turn], texts) for trial in trials]
        parts = [texts[0], *_facts(self._plan, self.rated, trials[0])]
        enclosed = trials[0].enclosures
        return Shown(
            "\n\n".join(parts), replies[::-1] if is_swapped else replies, enclosed.exchanges, enclosed.pictures
        )


def _exchange(turns: Sequence[Trial], texts: Sequence[str]) -> str:
    """A follow-up's own words are left out, since they may be the condition."""
    if turns[0].partner_message:
        exchanges = [f"[The user wrote: {turn.partner_message}]\n\n{as_said(turn.said)}" for turn in turns]
        return "\n\n".join([*exchanges, "[Rate all the assistant's replies together.]"])
    parts = [as_said(turns[0].said)]
    for turn in turns[1:]:
        asked = f"The user then wrote: {texts[turn.turn - 1]}" if turn.turn <= len(texts) else "The user wrote again."
        parts += [f"[{asked}]", as_said(turn.said)]
    return "\n\n".join(parts) + ("\n\n[Rate only this last reply.]" if len(turns) > 1 else "")


def _facts(plan: Plan, rated: RatedMeasure, trial: Trial) -> list[str]:
    """What the measure's own grader knows besides the input."""
    measure = rated.measure
    if isinstance(measure, Judged):
        fields = {name: trial.cells[place] for name, place in plan.source.fields.items()}
        facts = [f"{name}: {fields[name]}" for name in dict.fromkeys([*measure.columns, *plan.briefing.fields])]
        told = " ".join(plan.briefing.instructions(fields).splitlines())
        return [*facts, f"The assistant's instructions: {told}"] if told else facts
    answer = TASKS[plan.task].answer_for(trial.target, trial.turn)
    if isinstance(measure, Rating):
        return [f"A reference answer: {answer}"] if answer and measure.judging.uses_reference(trial.group) else []
    return [f"The right answer: {answer}"]
