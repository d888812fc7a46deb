"""Chooses the earlier replies that a run may use in place of calls.

A model can change behind its name. So a round is reused whole, from one sitting, or not at all, and so are a judge's
scores of it. A sitting is the run that paid for a reply.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.chat import Reply
from workbench.chat.partner_messages import message_in
from workbench.experiments.plan import Plan
from workbench.providers import Gateway, Request
from workbench.providers.gateway import knows_weights
from workbench.providers.protocols.reasoning import is_reusable
from workbench.runs.pipeline import ForMessage, Judgment, Pipeline, name_of, next_call
from workbench.runs.turns import next_steps
from workbench.store import Workspace
from workbench.store.runs.replies import BySitting, newest
from workbench.store.runs.trials import OpenTrial, Round
from workbench.system.progress import Progress

Turns = list[OpenTrial]


class _Walk(NamedTuple):
    """A conversation as one sitting answered it."""

    turns: Turns
    replies: dict[str, Reply]  # by the call's name


class Reuse:
    """It is shown each round before the pipeline is, and then asked about each call."""

    def __init__(
        self, workspace: Workspace, gateway: Gateway, plan: Plan, progress: Progress, run: int | None = None
    ) -> None:
        self._replies = workspace.replies
        self._plan = plan
        self._run = run
        self._models = plan.called
        self.is_possible = not plan.fresh and workspace.replies.has_any(but_of=run)
        self._loaded = [gateway.loaded_now(model, progress) for model in self._models if self.is_possible]
        self._keys = [workspace.replies.keys_for(model) for model in self._models]
        self._free = {lane for lane in range(len(self._loaded)) if plan.reuse == "any" or self._is_steady(lane)}
        speakers = {*range(len(plan.models)), plan.partner_lane}
        if plan.partner and not speakers <= self._free:  # each answers the other, so a conversation is reused whole
            self._free -= speakers
        self._known: dict[bytes, BySitting] = {}
        self._chosen: dict[str, Reply] = {}  # by the call's name
        self.passed_over = 0  # earlier replies that would have answered a first turn, but for the rest of its round

    def choose(self, rounds: Sequence[Round]) -> None:
        if not self.is_possible or len(self._free) == len(self._models):
            return
        rounds = [_copy(round) for round in rounds]
        self._known = {}
        waiting = [(round, comparison) for round in rounds for comparison in self._comparisons(round)]
        self._look_up([next_call(self._plan, round, turns[:1]) for round, own in waiting for turns in own])
        for round, comparison in waiting:
            self._answer(round, comparison)
        if self._plan.judges:
            self._judge([round for round in rounds if _is_answered(round)])

    def recall(self, lane: int, requests: Sequence[Request], keys: Sequence[bytes]) -> list[Reply | None]:
        if lane not in self._free:
            return [self._chosen.pop(name_of(request), None) if self._chosen else None for request in requests]
        known = self._replies.recall(keys, self._run)
        return [newest(_usable(request, known.get(key, {}))) for request, key in zip(requests, keys, strict=True)]

    def key_of(self, lane: int, request: Request) -> bytes:
        return self._keys[lane].of(request, self._loaded[lane])

    def _is_steady(self, lane: int) -> bool:
        """Known weights at temperature 0 give the same reply on any day."""
        model = self._models[lane]
        is_warm = model.temperature != 0 or (not model.is_judge and any(self._plan.temperatures.values()))
        return not is_warm and knows_weights(model, self._loaded[lane])

    def _comparisons(self, round: Round) -> Iterator[list[Turns]]:
        """The conversations that must come from one sitting. What a stopped run has begun is asked to its end."""
        if any(map(_is_begun, _turns_of(round))):
            return
        own = []
        for turns in round.conversations.values():
            if self._plan.variants[turns[0].variant].recorded:
                turns[0].reply = round.item.recorded
            elif turns[0].prompt.user.strip() or round.item.enclosures.pictures:
                own.append(turns)
        yield from ([turns] for turns in own if turns[0].model in self._free)
        bound = [turns for turns in own if turns[0].model not in self._free]
        if self._plan.compares_models:  # the other models' replies count too, though they may be in other rounds
            absent = set(range(len(self._plan.models))) - self._free - {turns[0].model for turns in own}
            stand_ins = [[replace(turn, id=0, model=model) for turn in turns] for turns in bound for model in absent]
            bound += stand_ins
        if bound:
            yield bound

    def _answer(self, round: Round, comparison: Sequence[Turns]) -> None:
        """From the newest sitting that has every turn, if there is one."""
        firsts = [self._found(*next_call(self._plan, round, turns[:1])) for turns in comparison]
        for sitting in _shared_sittings(firsts):
            walks = [self._walk(round, turns, sitting) for turns in comparison]
            if all(walks):
                for turns, walk in zip(comparison, walks, strict=True):
                    assert walk
                    self._keep(turns, walk)
                return
        for found, turns in zip(firsts, comparison, strict=True):
            self.passed_over += bool(found and turns[0].id and turns[0].model not in self._free)

    def _walk(self, round: Round, turns: Turns, sitting: int | None) -> _Walk | None:
        """None unless that sitting has every call of every turn."""
        walk = _Walk([], {})
        for turn in turns:
            turn = replace(turn)
            walk.turns.append(turn)
            while turn.reply is None:
                lane, request = next_call(self._plan, round, walk.turns)
                found = self._found(lane, request)
                reply = newest(found) if lane in self._free else found.get(sitting)
                if reply is None:
                    return None
                walk.replies[name_of(request)] = reply
                if isinstance(request.purpose, ForMessage):
                    turn.message = message_in(reply.text)
                    continue
                steps = next_steps(self._plan, round.item, turn, reply)
                if steps:
                    turn.steps = steps
                else:
                    turn.reply = reply
        return walk

    def _keep(self, turns: Turns, walk: _Walk) -> None:
        if turns[0].id and turns[0].model not in self._free:
            self._chosen |= walk.replies
        for turn, answered in zip(turns, walk.turns, strict=True):
            turn.reply = answered.reply
            turn.steps = answered.steps
            turn.message = answered.message

    def _judge(self, rounds: Sequence[Round]) -> None:
        """Each measure's calls about a round are reused together."""
        hearings = defaultdict(list)
        for number, round in enumerate(rounds):
            pipeline = Pipeline(self._plan, only_judged=True)
            pipeline.admit([round])
            for lane in set(range(len(self._plan.models), self._plan.partner_lane)) - self._free:
                for request in pipeline.waiting[lane]:
                    assert isinstance(request.purpose, Judgment)
                    hearings[number, request.purpose.hearing.rated.key].append((lane, request))
        self._look_up([call for calls in hearings.values() for call in calls])
        for calls in hearings.values():
            found = [self._found(lane, request) for lane, request in calls]
            for sitting in _shared_sittings(found)[:1]:
                for (_, request), replies in zip(calls, found, strict=True):
                    self._chosen[name_of(request)] = replies[sitting]

    def _look_up(self, calls: Sequence[tuple[int, Request]]) -> None:
        """Many at once, to spare the store a query for each."""
        keys = [self.key_of(lane, request) for lane, request in calls]
        self._known |= {key: {} for key in keys} | self._replies.recall(keys, self._run)

    def _found(self, lane: int, request: Request) -> BySitting:
        key = self.key_of(lane, request)
        if key not in self._known:
            self._look_up([(lane, request)])
        model = self._models[lane]
        return {
            sitting: reply for sitting, reply in _usable(request, self._known[key]).items() if is_reusable(model, reply)
        }


def _usable(request: Request, replies: BySitting) -> BySitting:
    """A judge's reply with no verdict in it is never used again, and nor is a partner's with no message."""
    if isinstance(request.purpose, ForMessage):
        return {sitting: reply for sitting, reply in replies.items() if message_in(reply.text)}
    judgment = request.purpose
    if not isinstance(judgment, Judgment):
        return replies
    return {sitting: reply for sitting, reply in replies.items() if judgment.is_answered_by(reply)}


def _shared_sittings(found: Sequence[BySitting]) -> list[int | None]:
    """The newest first."""
    return [sitting for sitting in reversed(found[0]) if all(sitting in replies for replies in found)]


def _turns_of(round: Round) -> Iterator[OpenTrial]:
    for turns in round.conversations.values():
        yield from turns


def _is_begun(turn: OpenTrial) -> bool:
    return turn.reply is not None or bool(turn.steps or turn.message) or turn.state != "pending"


def _is_answered(round: Round) -> bool:
    return all(turn.reply is not None or turn.state != "pending" for turn in _turns_of(round))


def _copy(round: Round) -> Round:
    """One that a trial walk may change."""
    copied = Round(round.place, round.item)
    for turn in _turns_of(round):
        copied.add(replace(turn, scores=dict(turn.scores)))
    return copied
