"""The one policy for what comes of a call: an outcome, another try, a probe, or a pause for its model."""

import random
import time
from collections import deque
from dataclasses import replace

from workbench.chat import Finish, Reply
from workbench.providers.calls import Outcome
from workbench.providers.catalog.model import Model
from workbench.providers.notes import (
    CallNote,
    FeatureUnconfirmed,
    InACloud,
    LimitRaised,
    PromptsCut,
    Reasons,
    SpentOnReasoning,
)
from workbench.providers.protocols.dialect import NEVER_DROPPED, SYSTEM, Dialect
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.protocols.reasoning import learn_from, objection_to
from workbench.providers.scheduling.cut_prompts import cut_of
from workbench.providers.scheduling.feature_probes import FeatureProbes
from workbench.providers.scheduling.inquiry import Inquiry, Suspect, why_every_call_fails
from workbench.providers.scheduling.traffic import Call, Lane

ATTEMPTS = 8
FIRST_BACKOFF = 0.25
LONGEST_BACKOFF = 8.0
LIMIT_SECONDS = 70.0  # a limit by the minute has ended by then
SPENT_SECONDS = 3.0  # for a 429 that reads as if credit or a day's quota were spent
_LIMIT_ROUNDS = 3
_FAILURES_BEFORE_PAUSE = 50
_EMPTY_REPLIES_BEFORE_PAUSE = 3
_CUT_PROMPTS_BEFORE_PAUSE = 3
_LONG_REPLIES_TO_LEARN = 3


class Policy:
    """Holds one model's calls that are not on their way. It sends nothing, and books nothing."""

    def __init__(self, model: Model, lane: Lane) -> None:
        self._model = model
        self._lane = lane
        self.dialect = Dialect(model)
        self.ready: deque[Call] = deque()
        self.resting: list[tuple[float, Call]] = []
        self.inquiry: Inquiry | None = None  # while there is one, only its probe is sent
        self.outcomes: list[Outcome] = []
        self.paused: str | None = None
        self.has_replied = False
        self.has_raised_limit = False
        self.needed_limit = 0  # of tokens: calls start from it, once several replies have needed it
        self._features = FeatureProbes()
        self._probes_ahead = False  # of calls that are still to come
        self._cut_prompts = 0
        self._long_replies = 0
        self._vetted: set[bool] = set()  # for calls with a system message, and for those without: a probe has passed
        self._takes_only_batches = False
        self._suspects: list[Suspect] = []  # for the next probe
        self._replies = 0
        self._failures = 0
        self._empty_replies = 0
        self._largest_answered = 0
        self._last_answered = 0.0  # when that call was sent
        self._notes: dict[CallNote, None] = {}  # in the order in which they came up

    @property
    def holding(self) -> int:
        return len(self.ready) + len(self.resting) + len(self._suspects) + bool(self.inquiry or self.is_probing_ahead)

    @property
    def is_probing_ahead(self) -> bool:
        return self._probes_ahead and self._features.is_waiting and not (self.paused or self._takes_only_batches)

    @property
    def lack(self) -> str | None:
        """Why it is paused, if that is for a feature."""
        return self._features.lack

    def notes(self) -> list[CallNote]:
        model = self._model
        notes: list[CallNote] = []
        if model.is_in_a_cloud:
            notes.append(InACloud(model=model.label))
        if model.has_shown_reasoning:
            notes.append(Reasons(model=model.label, limit=model.token_limit))
        for feature in self._features.unconfirmed:
            notes.append(FeatureUnconfirmed(model=model.label, feature=feature))
        return [*notes, *self.dialect.notes(), *self._notes]

    def admit(self, call: Call) -> None:
        """For a new call that has to be sent."""
        self._features.expect(call)
        self.ready.append(call)

    def expect_pictures(self) -> None:
        """For a judge, which is probed before the replies that it is to score are paid for."""
        self._features.expect_pictures()
        self._probes_ahead = True

    def wake(self) -> None:
        """Make ready the calls that have rested, and open an inquiry if one is called for."""
        now = time.monotonic()
        rested = [call for due, call in self.resting if due <= now]
        self.ready.extendleft(call for call in rested if call.limited_since is None)
        self.ready.extend(call for call in rested if call.limited_since is not None)  # so that others get their try
        self.resting = [(due, call) for due, call in self.resting if due > now]
        if self._suspects and not self.inquiry:
            self.inquiry = Inquiry.like(self._suspects[0].call.request, self._suspects)
            self._suspects = []
        self._probe_features()

    def vet(self) -> None:
        """A wrong setting would show only when a batch ends, so a probe goes ahead of the ready calls."""
        self._probe_features()
        if self.inquiry or self._takes_only_batches:
            return
        unproved = [call.request for call in self.ready if call.request.conversation.has_system not in self._vetted]
        if unproved:
            self.inquiry = Inquiry.like(max(unproved, key=lambda request: request.conversation.has_system), [])

    def doubt_the_account(self) -> None:
        """The next batch needs a probe again."""
        self._vetted.clear()

    def drop_calls(self, *, but_suspects: bool = False) -> None:
        """Their trials stay pending."""
        self.ready.clear()
        self.resting = []
        if not but_suspects:
            self._suspects = []
            if self.inquiry and self.inquiry.due is not None:  # a probe that is on its way must still be known as one
                self.inquiry = None

    def withdrawn(self, call: Call) -> None:
        if self.inquiry and call is self.inquiry.probe:
            self.inquiry.due = 0
        else:
            self.ready.appendleft(call)  # it keeps its turn, so that a budget does not leave its item half asked

    def answered(self, call: Call, reply: Reply) -> None:
        model = self._model
        reply = learn_from(model, reply)
        if self.inquiry and call is self.inquiry.probe:
            self._probe_passed(self.inquiry, reply)
            return
        if call.dialect == self.dialect.changes:
            self.dialect.note_reply()
        if call.tries_strict_turns:
            self.dialect.keep_to_strict_turns()
        cut = cut_of(call, reply) if model.preset.cuts_beyond else None
        objection = objection_to(model, reply, call.limit)
        if cut:
            self._prompt_was_cut(call, cut)
        elif objection:
            call.cut_off = None if reply.holds_only_thinking else reply
            self.failed(call, objection)
        else:
            self.keep(call, reply)

    def keep(self, call: Call, reply: Reply, *, from_batch: bool = False) -> None:
        model = self._model
        self.has_replied = True
        self._replies += 1
        self._failures = 0
        self._largest_answered = max(self._largest_answered, call.size)
        self._last_answered = max(self._last_answered, call.sent)
        if call.least_limit > model.token_limit and not reply.is_cut_off:
            self._learn_limit(call)
        if reply.holds_only_thinking:
            self._notes[SpentOnReasoning(model=model.label, limit=model.token_limit)] = None
        self.outcomes.append(Outcome(call.request, call.cache_key, reply, from_batch=from_batch))

    def failed(self, call: Call, failure: CallFailure, *, is_excused: bool = False) -> None:
        """`is_excused` if the network was away or the computer slept meanwhile."""
        action = failure.action
        is_unreached = action is Action.CHECK_CONNECTION and not failure.maybe_billed
        if not is_excused and action is not Action.SLOW_DOWN:
            call.strikes += 0.25 if is_unreached else 1  # not getting through says little about this call
        if action in {Action.PROBE, Action.PAUSE_MODEL} and self._is_outdated(call, failure):
            self.withdrawn(call)
        elif self._may_lack_a_feature(call, failure):
            self._feature_turned_down(call, failure)
        elif self._may_need_strict_turns(call, failure):
            call.tries_strict_turns = True
            self.ready.appendleft(call)
        elif action is Action.PAUSE_MODEL or (failure.at_proxy and not self.has_replied):
            self.paused = failure.text
        elif self.inquiry and call is self.inquiry.probe:
            self._probe_failed(self.inquiry, failure)
        elif action is Action.PROBE:
            self._suspect(call, failure)
        elif action is Action.SLOW_DOWN:
            self._limited(call, failure)
        elif action is Action.RAISE_LIMIT:
            self._raise_limit(call, failure.next_limit)
        elif action is Action.SPENT_ON_REASONING:
            self._spent_on_reasoning(call, failure)
        elif failure.status == 429 and call.strikes >= ATTEMPTS:  # in batch after batch
            self.paused = failure.text
        elif action is Action.FAIL_TRIAL or call.strikes >= ATTEMPTS:
            self._fail(call, failure.text)
        else:
            self._rest(call, failure)

    def _probe_features(self) -> None:
        if (self.ready or self.is_probing_ahead) and not self.inquiry and not self._takes_only_batches:
            probe = self._features.next_probe(self.dialect.changes)
            if probe:
                self.inquiry = Inquiry(probe, is_about_a_feature=True)

    def _is_turned_down(self, call: Call, failure: CallFailure) -> bool:
        """As opposed to a trouble that passes."""
        is_final = self._model.preset.refuses_with_500 or call.strikes >= ATTEMPTS
        return failure.action is Action.PROBE or (failure.status == 500 and is_final)

    def _may_lack_a_feature(self, call: Call, failure: CallFailure) -> bool:
        inquiry = self.inquiry
        if not (inquiry and call is inquiry.probe and inquiry.is_about_a_feature) or self._features.is_at_a_control:
            return False
        return self._is_turned_down(call, failure) or failure.status == 404  # OpenRouter's, if no host has it

    def _feature_turned_down(self, probe: Call, failure: CallFailure) -> None:
        self.inquiry = None
        if not self.dialect.adapt_to(probe.request, failure):
            self._features.turned_down(probe, failure)

    def _may_need_strict_turns(self, call: Call, failure: CallFailure) -> bool:
        if call.tries_strict_turns or failure.moderated or failure.setting or not self._is_turned_down(call, failure):
            return False
        return self.dialect.is_out_of_turn(call.request)

    def _prompt_was_cut(self, call: Call, cut: CallFailure) -> None:
        self._notes[PromptsCut(model=self._model.label)] = None
        self._cut_prompts += 1
        if self._cut_prompts >= max(_CUT_PROMPTS_BEFORE_PAUSE, self._replies):
            self.paused = f"{cut.text} Then resume."
        else:
            self._fail(call, cut.text)

    def _is_outdated(self, call: Call, failure: CallFailure) -> bool:
        """Whether the call would now be worded otherwise, and so deserves another try."""
        if failure.status == 404:  # as OpenRouter says that no host takes every setting
            for name in self._model.preset.strictness:
                self.dialect.give_up(name)
        sent = {*self.dialect.settings(call.request, call.limit), *NEVER_DROPPED}
        names_unsent = bool(failure.setting) and failure.setting not in sent
        return call.dialect != self.dialect.changes or names_unsent

    def _suspect(self, call: Call, failure: CallFailure) -> None:
        if not self._takes_only_batches:
            self._suspects.append(Suspect(call, failure))
        elif not self.has_replied and self.dialect.adapt_to(call.request, failure):
            self.dialect.note_reply()
            self.ready.append(call)
        else:
            self._blame(call, failure)

    def _limited(self, call: Call, failure: CallFailure) -> None:
        call.limited_since = call.limited_since or call.sent
        stands_out = self._largest_answered > 0 and call.size > 1.2 * self._largest_answered
        is_one_of_few = self.holding < max(4, self._replies / 10) and self._last_answered >= call.limited_since
        if call.is_cleared and (stands_out or is_one_of_few):
            self._fail(call, failure.quoted_after("The provider takes other prompts, but not this one (error 429)."))
        elif call.is_cleared:  # what is left of a quota in tokens can have room for a probe, and for nothing else
            self.paused = failure.quoted_after("A quota seems to be used up: only a tiny call passes. Resume later.")
        elif self._is_limit_lasting(failure) or (stands_out and _has_waited(call)):
            self._suspects.append(Suspect(call, failure))
        else:
            self._rest(call, failure)

    def _is_limit_lasting(self, failure: CallFailure) -> bool:
        spell = self._lane.limited
        seconds = SPENT_SECONDS if failure.seems_spent else LIMIT_SECONDS
        return spell.rounds >= _LIMIT_ROUNDS and spell.last - spell.since >= seconds

    def _raise_limit(self, call: Call, limit: int) -> None:
        call.least_limit = limit
        self.ready.appendleft(call)
        if limit > self._model.token_limit:
            self.has_raised_limit = True
            self._notes[LimitRaised(model=self._model.label, most=self._model.highest_limit)] = None

    def _learn_limit(self, call: Call) -> None:
        """So that not every long reply is paid for twice."""
        self._long_replies += 1
        if self._long_replies >= _LONG_REPLIES_TO_LEARN:
            self.needed_limit = call.limit

    def _spent_on_reasoning(self, call: Call, failure: CallFailure) -> None:
        self._notes[SpentOnReasoning(model=self._model.label, limit=self._model.highest_limit)] = None
        self._empty_replies += 1
        if self.has_replied:
            self._fail(call, failure.text)
        elif self._empty_replies < _EMPTY_REPLIES_BEFORE_PAUSE:
            self.ready.append(call)
        else:
            self.paused = failure.text

    def _probe_passed(self, inquiry: Inquiry, reply: Reply) -> None:
        if inquiry.is_about_a_feature:
            self.inquiry = None
            self.dialect.note_reply()
            self._features.answered(inquiry.probe, reply)
            self.paused = self.paused or self.lack
            return
        if inquiry.lacks_system and self.dialect.give_up(SYSTEM):
            self._close(inquiry)
            return
        self.inquiry = None
        self._vetted |= {False, inquiry.probe.request.conversation.has_system}
        self.dialect.note_reply()
        for call, failure in inquiry.suspects:
            if failure.action is Action.SLOW_DOWN:  # the limit may have ended just now, so it gets another try
                call.is_cleared = _has_waited(call)
                self._rest(call, replace(failure, wait=0))  # the probe has waited already
            else:
                self._blame(call, failure)

    def _probe_failed(self, inquiry: Inquiry, failure: CallFailure) -> None:
        probe = inquiry.probe
        if failure.action is Action.PROBE:
            self._probe_turned_down(inquiry, failure)
        elif failure.action is Action.SLOW_DOWN and self._is_limit_lasting(failure):
            self.paused = why_every_call_fails(self._model, failure, probe.limit)
        elif probe.strikes >= ATTEMPTS and self.has_replied and inquiry.suspects:
            self.inquiry = None  # it did not fail as they did, so nothing speaks against the account
            for call, earlier in inquiry.suspects:
                self._blame(call, earlier)
        elif probe.strikes >= ATTEMPTS:
            self.paused = failure.text
        else:
            inquiry.due = time.monotonic() + _backoff(probe, failure)

    def _probe_turned_down(self, inquiry: Inquiry, failure: CallFailure) -> None:
        if self.dialect.adapt_to(inquiry.probe.request, failure):
            self._close(inquiry)
        elif self.dialect.conversation(inquiry.probe.request).has_system:
            self.inquiry = inquiry.without_system()
        elif self._model.batch and self._model.preset.deployments:  # one that is made for batches takes nothing else
            self._takes_only_batches = True
            self.inquiry = None
            self.dialect.give_up_as_before()
            for call, earlier in inquiry.suspects:
                self.failed(call, earlier)
        else:
            self.paused = why_every_call_fails(self._model, failure, inquiry.probe.limit)

    def _close(self, inquiry: Inquiry) -> None:
        """A setting was to blame, so the calls are sent again without it."""
        self.ready.extendleft(suspect.call for suspect in (*inquiry.suspects, *self._suspects))
        self._suspects = []
        self.inquiry = None

    def _blame(self, call: Call, failure: CallFailure) -> None:
        if failure.moderated:
            refusal = Reply("", Finish.REFUSED, cost=0, created=time.time())
            self.outcomes.append(Outcome(call.request, call.cache_key, refusal))
        else:
            self._fail(call, failure.text)

    def _fail(self, call: Call, reason: str) -> None:
        if call.cut_off:
            self.keep(call, call.cut_off)
            return
        self.outcomes.append(Outcome(call.request, call.cache_key, None, reason))
        self._failures += 1
        if self._failures >= _FAILURES_BEFORE_PAUSE:
            self.paused = f"{self._failures} calls in a row failed. The last: {reason}"

    def _rest(self, call: Call, failure: CallFailure) -> None:
        self.resting.append((time.monotonic() + _backoff(call, failure), call))


def _has_waited(call: Call) -> bool:
    return call.limited_since is not None and time.monotonic() - call.limited_since >= LIMIT_SECONDS


def _backoff(call: Call, failure: CallFailure) -> float:
    seconds = FIRST_BACKOFF * 2 ** max(0, call.strikes - 1)
    if failure.action is Action.SLOW_DOWN and call.limited_since:
        seconds = max(seconds, time.monotonic() - call.limited_since)
    return max(min(LONGEST_BACKOFF, seconds) * random.uniform(0.5, 1), failure.wait)
