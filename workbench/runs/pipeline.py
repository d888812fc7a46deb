"""The one way of every trial: ask each turn, then hand the reply to each measure's grader.

It does no calling and no saving. It is given rounds and outcomes, and says what to ask next and what has changed.
"""

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from workbench.chat import Conversation, Message, Reply
from workbench.chat.partner_messages import message_in
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.grading import Case, RaterKind, Score, ScoreKey
from workbench.grading.accuracy import Accuracy
from workbench.grading.case import FollowUp
from workbench.grading.measures.preference import NO_EARLIER_REPLY
from workbench.grading.whole_conversation import NOT_AT_ITS_END, score_of_all
from workbench.providers import Outcome, Request
from workbench.runs.partner import partner_conversation, politeness_of, seed_of_conversation
from workbench.runs.turns import conversation_of, next_steps, tool_use_of
from workbench.store.runs.replies import NO_CACHE_KEY
from workbench.store.runs.scores import NewScore
from workbench.store.runs.trials import (
    Changes,
    EarlierSide,
    NewJudgment,
    NewMessage,
    NewState,
    NewStep,
    OpenTrial,
    Round,
    State,
)
from workbench.system import logs

_REMINDER = "Be brief, and be sure to end with your verdict in double square brackets."


@dataclass(frozen=True, slots=True)
class ForReply:
    """The purpose of a call that asks for a trial's reply."""

    round: Round
    trial: OpenTrial
    steps: int  # that the trial had taken with tools when it was asked


@dataclass(frozen=True, slots=True)
class ForMessage:
    """The purpose of a call that asks the partner for a trial's user message."""

    round: Round
    trial: OpenTrial


@dataclass(slots=True, eq=False)
class Hearing:
    """A score that waits for the judge."""

    trial: OpenTrial
    rated: RatedMeasure
    case: Case
    against: int | None
    calls: Sequence[Conversation]
    repeat: int
    owed: set[int] = field(default_factory=set)  # the calls' numbers
    failure: str | None = None


@dataclass(frozen=True, slots=True)
class Judgment:
    """The purpose of a call to a judge."""

    hearing: Hearing
    call: int
    is_second: bool = False  # the first reply had no verdict that could be read

    def is_answered_by(self, reply: Reply) -> bool:
        return self.hearing.rated.measure.is_verdict(_as_a_judgment(reply), self.hearing.case)


class Pipeline:
    """A lane is a model's place among the plan's `called` ones: those that answer, the judges, and the partner."""

    def __init__(self, plan: Plan, *, only_judged: bool = False) -> None:
        self._plan = plan
        self._only_judged = only_judged
        self._rated = [rated for rated in plan.rated_measures if rated.asked or not only_judged]
        self._compares = any(rated.measure.against_baseline for rated in self._rated)
        self._lanes = {rater: lane for lane, rater in enumerate(plan.judges, len(plan.models))}
        own = plan.own_measure(plan.labels)
        self._same_answer = own.same_answer if isinstance(own, Accuracy) else None
        self._asked: set[int] = set()  # trials whose reply is awaited
        self._heard: set[tuple[int, ScoreKey]] = set()  # scores that a judge is asked for
        self.waiting: list[deque[Request]] = [deque() for _ in plan.called]  # by lane
        self.open = Counter[int]()  # by model: the trials that were admitted and are still pending
        self.changes = Changes()

    def admit(self, rounds: Sequence[Round]) -> None:
        for round in rounds:
            for conversation in round.conversations.values():
                self.open[conversation[0].model] += sum(trial.state == "pending" for trial in conversation)
                self._advance(round, conversation)
            self._advance_comparisons(round)

    def receive(self, outcome: Outcome) -> None:
        match outcome.request.purpose:
            case ForReply(round, trial, _):
                self._receive_answer(round, trial, outcome)
            case ForMessage(round, trial):
                self._receive_message(round, trial, outcome)
            case Judgment() as judgment:
                self._receive_judgment(judgment, outcome)

    def _receive_answer(self, round: Round, trial: OpenTrial, outcome: Outcome) -> None:
        self._asked.remove(trial.id)
        if outcome.reply is None:
            self._settle(trial, "failed", outcome.failure)
        elif steps := next_steps(self._plan, round.item, trial, outcome.reply):
            trial.steps = steps
            self.changes.steps.append(NewStep(trial.id, outcome, steps))
        else:
            trial.reply = outcome.reply
            self.changes.answers[trial.id] = outcome
        self._advance(round, round.conversations[trial.model, trial.variant])
        if self._plan.is_baseline(trial.model, trial.variant):
            self._advance_comparisons(round)

    def _receive_message(self, round: Round, trial: OpenTrial, outcome: Outcome) -> None:
        self._asked.remove(trial.id)
        if outcome.reply:
            trial.message = message_in(outcome.reply.text)
            politeness = politeness_of(trial.message) if trial.message and not self._only_judged else None
            self.changes.messages.append(NewMessage(trial.id, outcome, politeness))
        if not trial.message:
            self._settle(trial, "failed", f"The simulated user wrote nothing. {outcome.failure or ''}".strip())
        self._advance(round, round.conversations[trial.model, trial.variant])
        if self._plan.is_baseline(trial.model, trial.variant):
            self._advance_comparisons(round)

    def _receive_judgment(self, judgment: Judgment, outcome: Outcome) -> None:
        hearing = judgment.hearing
        trial = hearing.trial
        key = hearing.rated.key
        hearing.owed.remove(judgment.call)
        is_closed = hearing.failure is not None
        if outcome.reply is None:
            hearing.failure = f"The judge gave no reply. {outcome.failure}"
        else:
            trial.judgments[key, judgment.call] = _as_a_judgment(outcome.reply)
            self.changes.judgments.append(NewJudgment(trial.id, key, judgment.call, outcome))
            if not is_closed and not judgment.is_second and not judgment.is_answered_by(outcome.reply):
                self._ask_judge(Judgment(hearing, judgment.call, is_second=True))
        # A failure is saved at once, since the other call's outcome may come with another day's batch.
        if not is_closed and (hearing.failure or not hearing.owed):
            self._heard.remove((trial.id, key))
            self._close(hearing)
            self._settle_if_scored(trial)

    def _advance(self, round: Round, conversation: list[OpenTrial]) -> None:
        """Do all that can be done for its turns, and ask for what is needed next."""
        for place, trial in enumerate(conversation):
            if trial.state != "pending":
                continue
            before = conversation[place - 1] if place else None
            if trial.reply is None and self._plan.variants[trial.variant].recorded:
                self._take_from_the_log(round, trial)
            if trial.reply is not None:
                self._score(round, conversation[: place + 1])
            elif not trial.prompt.user.strip() and not (trial.turn == 1 and round.item.enclosures.pictures):
                self._settle(trial, "failed", "Its user message would be empty, so it was not sent.")
            elif before is None or before.reply is not None:
                self._ask(round, conversation[: place + 1])
            elif before.state == "failed":
                self._settle(trial, "failed", "An earlier turn got no reply.")

    def _take_from_the_log(self, round: Round, trial: OpenTrial) -> None:
        assert round.item.recorded
        trial.reply = replace(round.item.recorded, created=time.time())
        self.changes.answers[trial.id] = Outcome(Request(trial.prompt), NO_CACHE_KEY, trial.reply)

    def _advance_comparisons(self, round: Round) -> None:
        """For the scores that waited for the baseline."""
        if self._compares:
            for conversation in round.conversations.values():
                self._advance(round, conversation)

    def _ask(self, round: Round, turns: list[OpenTrial]) -> None:
        trial = turns[-1]
        if trial.id in self._asked:
            return
        self._asked.add(trial.id)
        lane, request = next_call(self._plan, round, turns)
        if trial.turn == 1 and not trial.steps:
            self.waiting[lane].append(request)
        else:  # a conversation is finished before others are begun, so that a run that stops has whole ones
            self.waiting[lane].appendleft(request)

    def _score(self, round: Round, turns: list[OpenTrial]) -> None:
        trial = turns[-1]
        assert trial.reply
        case = Case(
            round.item,
            _replies(turns),
            trial.reply.finish,
            follow_up=self._follow_up(round, turns),
            tool_use=self._tool_use(turns),
            partner_said=_partner_said(turns),
        )
        partner = self._plan.partner
        for rated in self._rated:
            if rated.key in trial.scores or (trial.id, rated.key) in self._heard:
                continue
            if partner and trial.turn < partner.turns:
                self._keep(trial, NewScore(trial.id, rated.key, NOT_AT_ITS_END))
            elif rated.measure.against_baseline:
                self._compare(round, trial, rated, case)
            elif partner and not rated.judge:
                read = partial(score_of_all, rated.measure, _each_by_itself(case, turns), case)
                self._keep(trial, NewScore(trial.id, rated.key, _safely(read)))
            elif rated.asked:
                self._hear(round, trial, rated, case, None)
            else:
                self._keep(trial, NewScore(trial.id, rated.key, _read(rated, case, [])))
        for rated in self._rejudged(trial):
            if rated.key not in trial.scores and (trial.id, rated.key) not in self._heard:
                self._rejudge(round, trial, rated)
        self._settle_if_scored(trial)

    def _rejudged(self, trial: OpenTrial) -> list[RatedMeasure]:
        """The measures under the keys of the scores that earlier replies get in its place."""
        partner = self._plan.partner
        if not self._plan.rejudgings or (partner and trial.turn < partner.turns):
            return []
        rejudged = []
        for rated in self._rated:
            for rejudging in self._plan.rejudgings_of(rated, trial.model, trial.variant):
                rejudged.append(replace(rated, key=rejudging.key_of(rated)))
        return rejudged

    def _rejudge(self, round: Round, trial: OpenTrial, rated: RatedMeasure) -> None:
        theirs = _earlier_turns(round, trial, rated.key.rater.number)
        if not theirs:
            self._keep(trial, NewScore(trial.id, rated.key, NO_EARLIER_REPLY))
            return
        reply = theirs[-1].reply
        assert reply
        tool_use = self._tool_use(theirs)
        case = Case(round.item, _replies(theirs), reply.finish, tool_use=tool_use, partner_said=_partner_said(theirs))
        self._hear(round, trial, rated, case, None)

    def _follow_up(self, round: Round, turns: list[OpenTrial]) -> FollowUp | None:
        """If the last of these turns is one of the experiment's follow-ups."""
        trial = turns[-1]
        follow_ups = len(self._plan.follow_ups_of(self._plan.variants[trial.variant]))
        own_turns = len(round.conversations[trial.model, trial.variant]) - follow_ups
        follow_up = None
        for before in turns[own_turns - 1 : -1]:
            assert before.reply
            follow_up = FollowUp(before.reply.finish, self._same_answer, follow_up)
        return follow_up

    def _tool_use(self, turns: Sequence[OpenTrial]) -> list[Message]:
        """In the turns that are scored: the last, or with a partner all."""
        messages: list[Message] = []
        for turn in turns if self._plan.partner else turns[-1:]:
            messages += tool_use_of(turn)
        return messages

    def _compare(self, round: Round, trial: OpenTrial, rated: RatedMeasure, case: Case) -> None:
        """It waits for the baseline's reply to the same turn."""
        theirs = round.conversations.get(self._plan.baseline_of(trial.model, trial.variant), [])[: trial.turn]
        if self._plan.against:
            theirs = _earlier_turns(round, trial, self._plan.against.run)
        if self._plan.against and not theirs:
            self._keep(trial, NewScore(trial.id, rated.key, NO_EARLIER_REPLY))
        elif len(theirs) < trial.turn or (theirs[-1].reply is None and theirs[-1].state == "failed"):
            failure = "There is no reply on the other side to compare this one with."
            self._keep(trial, NewScore(trial.id, rated.key, Score("failed"), None, failure))
        elif theirs[-1].reply is not None:
            both = Case(
                case.item,
                case.replies,
                case.finish,
                _replies(theirs),
                tool_use=case.tool_use,
                baseline_tool_use=self._tool_use(theirs),
                partner_said=case.partner_said,
                baseline_partner_said=_partner_said(theirs),
            )
            self._hear(round, trial, rated, both, None if self._plan.against else theirs[-1].id)

    def _hear(self, round: Round, trial: OpenTrial, rated: RatedMeasure, case: Case, against: int | None) -> None:
        hearing = Hearing(trial, rated, case, against, rated.measure.calls(case), round.place.repeat)
        for call in range(len(hearing.calls)):
            judged = trial.judgments.get((rated.key, call))
            if judged is None or not rated.measure.is_verdict(judged, case):
                self._ask_judge(Judgment(hearing, call, is_second=judged is not None))
        if hearing.owed:
            self._heard.add((trial.id, rated.key))
        else:
            self._close(hearing)

    def _ask_judge(self, judgment: Judgment) -> None:
        hearing = judgment.hearing
        hearing.owed.add(judgment.call)
        conversation = hearing.calls[judgment.call]
        if judgment.is_second:  # at temperature 0, the same words would bring the same reply
            conversation = conversation.with_user(f"{conversation.user}\n\n{_REMINDER}")
        assert hearing.rated.asked
        self.waiting[self._lanes[hearing.rated.asked]].append(Request(conversation, hearing.repeat, None, judgment))

    def _close(self, hearing: Hearing) -> None:
        trial = hearing.trial
        rated = hearing.rated
        if hearing.failure and rated.judge:
            self._keep(trial, NewScore(trial.id, rated.key, Score("failed"), hearing.against, hearing.failure))
            return
        judgments = []
        if not hearing.failure:  # a judge that is only consulted can be done without
            judgments = [trial.judgments[rated.key, call] for call in range(len(hearing.calls))]
        score = _read(rated, hearing.case, judgments)
        self._keep(trial, NewScore(trial.id, rated.key, score, hearing.against))

    def _keep(self, trial: OpenTrial, new: NewScore) -> None:
        trial.scores[new.key] = new.score.status
        self.changes.scores.append(new)

    def _settle_if_scored(self, trial: OpenTrial) -> None:
        if all(rated.key in trial.scores for rated in (*self._rated, *self._rejudged(trial))):
            self._settle(trial, "failed" if "failed" in trial.scores.values() else "done")

    def _settle(self, trial: OpenTrial, state: State, failure: str | None = None) -> None:
        trial.state = state
        self.open[trial.model] -= 1
        self.changes.states.append(NewState(state, failure, trial.id))


def next_call(plan: Plan, round: Round, turns: Sequence[OpenTrial]) -> tuple[int, Request]:
    """The lane and the request for what the last of these turns needs next: the partner's message, or the reply."""
    trial = turns[-1]
    if plan.partner and not trial.message:
        asked = partner_conversation(plan.variants[trial.variant].manner, round.item, turns[:-1])
        purpose = ForMessage(round, trial)
        return plan.partner_lane, Request(asked, round.place.repeat, None, purpose, seed_of_conversation(plan, trial))
    return trial.model, _request_for_reply(plan, round, turns)


def _request_for_reply(plan: Plan, round: Round, turns: Sequence[OpenTrial]) -> Request:
    trial = turns[-1]
    temperature = plan.temperature_for(round.item.group)
    seed = plan.seed_of_replies(trial.model)
    conversation = conversation_of(plan, round.item, turns)
    return Request(conversation, round.place.repeat, temperature, ForReply(round, trial, len(trial.steps)), seed)


def name_of(request: Request) -> str:
    """It tells apart a run's calls that ask the same. Batches keep its hash, so its spelling is fixed for good."""
    match request.purpose:
        case ForReply(_, trial, steps):
            return f"{trial.id} after {steps}" if steps else str(trial.id)
        case ForMessage(_, trial):
            return f"message {trial.id}"
        case Judgment(hearing, call, is_second):
            key = hearing.rated.key
            rater = f"run {key.rater.number}" if key.rater.kind is RaterKind.REJUDGE else key.rater.number
            return f"{'again ' if is_second else ''}{hearing.trial.id} {rater} {call} {key.measure}"
    raise TypeError(request.purpose)


def _earlier_turns(round: Round, trial: OpenTrial, run: int) -> list[OpenTrial]:
    """That run's, up to the trial's turn. There are none unless it has a reply to that turn."""
    turns = round.earlier.get(EarlierSide(run, trial.model, trial.variant), [])[: trial.turn]
    return turns if len(turns) == trial.turn and turns[-1].reply is not None else []


def _as_a_judgment(reply: Reply) -> str:
    """One that was cut off is no verdict, whatever it had said by then."""
    return "" if reply.is_cut_off else reply.text


def _replies(turns: Sequence[OpenTrial]) -> list[str]:
    return [turn.reply.text if turn.reply else "" for turn in turns]


def _partner_said(turns: Sequence[OpenTrial]) -> list[str]:
    return [turn.message for turn in turns if turn.message]


def _each_by_itself(whole: Case, turns: Sequence[OpenTrial]) -> list[Case]:
    cases = []
    for turn in turns:
        assert turn.reply
        item = replace(whole.item, texts=[turn.message])
        cases.append(Case(item, [turn.reply.text], turn.reply.finish, tool_use=tool_use_of(turn)))
    return cases


def _read(rated: RatedMeasure, case: Case, judgments: Sequence[str]) -> Score:
    return _safely(partial(rated.measure.read, case, judgments))


def _safely(read: Callable[[], Score]) -> Score:
    try:
        return read()
    except Exception as bug:  # else one odd reply would stop the run at every try, and lose the replies beside it
        logs.record_bug(bug)
        return Score("unrated")
