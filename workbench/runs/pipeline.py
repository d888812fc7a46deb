"""Which calls a run's trials need, and what their replies mean: one call and a grade, or a conversation and a judge."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from typing import Protocol

from workbench.experiments.judging import as_said, conversation, judge_messages, rated
from workbench.experiments.plan import Plan
from workbench.providers import Outcome, Request
from workbench.runs.rescoring import verdict_of
from workbench.store import Workspace
from workbench.store.trials import Answered, Pending, Turn, Verdict

_JUDGES_BACKLOG = 128  # no more answers are bought while so many wait to be rated


class Flow(Protocol):
    """A lane is a model's number. The judge's follows the last model's."""

    open: Counter[int]  # by model: trials that were taken and are not yet settled

    def admit(self, model: int, trials: Sequence[Pending]) -> None: ...

    def wants_more(self, lane: int) -> bool: ...

    def requests(self, lane: int, most: int) -> list[Request]: ...

    def verdicts(self, outcome: Outcome) -> list[Verdict]:
        """Changes nothing, since saving may fail and be tried again. A reply's id is left as 0, to be filled in."""

    def saved(self, outcome: Outcome, verdicts: Sequence[Verdict]) -> None: ...


class Grading:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._grader, self.open = plan, plan.grader(plan.labels), Counter[int]()
        self._taken: dict[int, tuple[int, Pending]] = {}
        self._waiting = defaultdict[int, list[Pending]](list)

    def admit(self, model: int, trials: Sequence[Pending]) -> None:
        self.open[model] += len(trials)
        self._taken |= {trial.id: (model, trial) for trial in trials}
        self._waiting[model] += trials

    def wants_more(self, lane: int) -> bool:
        return not self._waiting[lane]

    def requests(self, lane: int, most: int) -> list[Request]:
        temperature = self._plan.temperature_for
        return [Request(t.id, t.prompt.messages(), t.repeat, temperature(t.group)) for t in self._waiting.pop(lane, [])]

    def verdicts(self, outcome: Outcome) -> list[Verdict]:
        trial, reply = self._taken[outcome.request.id][1], outcome.reply
        if reply is None:
            return [Verdict(trial.id, "failed", failure=outcome.failure)]
        reused = reply.cache_id is not None
        return [
            verdict_of(
                self._grader, Answered(trial.id, 0, reused, reply.text, reply.finish, trial.target, trial.choices)
            )
        ]

    def saved(self, outcome: Outcome, verdicts: Sequence[Verdict]) -> None:
        self.open[self._taken.pop(outcome.request.id)[0]] -= 1


class Judged:
    """A trial stays pending from its reply to its rating. A request to the judge has the trial's id, negated."""

    def __init__(self, workspace: Workspace, plan: Plan) -> None:
        self._trials, self._plan, self.open = workspace.trials, plan, Counter[int]()
        self._judge = len(plan.models)
        self._models: dict[int, int] = {}  # of the open trials
        self._waiting = defaultdict[int, deque[int]](deque)

    def admit(self, model: int, trials: Sequence[Pending]) -> None:
        for trial in trials:
            if trial.id not in self._models:
                self._queue(model, trial.id)

    def wants_more(self, lane: int) -> bool:
        return lane != self._judge and not self._waiting[lane] and len(self._waiting[self._judge]) < _JUDGES_BACKLOG

    def requests(self, lane: int, most: int) -> list[Request]:
        waiting, request = self._waiting[lane], self._to_judge if lane == self._judge else self._to_model
        return [request(waiting.popleft()) for _ in range(min(most, 32, len(waiting)))]

    def verdicts(self, outcome: Outcome) -> list[Verdict]:
        id, reply = abs(outcome.request.id), outcome.reply
        earlier, turn, later = self._around(id)
        if outcome.request.id > 0 and reply:
            return [Verdict(id, "pending", reply=0, reused=reply.cache_id is not None)]
        if outcome.request.id > 0:
            unasked = [Verdict(each.id, "failed", failure="An earlier turn got no reply.") for each in later]
            return [Verdict(id, "failed", failure=outcome.failure), *unasked]
        kept = Verdict(id, "failed", reply=turn.reply, reused=turn.reused)
        if reply is None:
            return [kept._replace(failure=f"The judge gave no reply. {outcome.failure}")]
        status, rating, parsed = rated(self._plan.judging, reply.text, [each.text or "" for each in (*earlier, turn)])
        return [
            kept._replace(
                status=status, score=rating, parsed=parsed, judgment=0, judgment_reused=reply.cache_id is not None
            )
        ]

    def saved(self, outcome: Outcome, verdicts: Sequence[Verdict]) -> None:
        id = abs(outcome.request.id)
        self.open[model := self._models.pop(id)] -= 1
        if verdicts[0].status == "pending":
            for each in (id, *(turn.id for turn in self._around(id)[2][:1])):
                self._queue(model, each)

    def _queue(self, model: int, id: int) -> None:
        """A turn that must wait for the one before it is queued when that one is answered."""
        earlier, turn, _ = self._around(id)
        if turn.status == "pending" and id not in self._models and all(each.reply for each in earlier):
            self._models[id] = model
            self.open[model] += 1
            self._waiting[self._judge if turn.reply else model].append(id)

    def _around(self, id: int) -> tuple[list[Turn], Turn, list[Turn]]:
        turns = self._trials.conversation(id)
        place = [turn.id for turn in turns].index(id)
        return turns[:place], turns[place], turns[place + 1 :]

    def _to_model(self, id: int) -> Request:
        earlier, turn, _ = self._around(id)
        turns = [*earlier, turn]
        messages = conversation(turns[0].system, [each.user for each in turns], _said(earlier))
        return Request(id, messages, turn.repeat, self._plan.temperature_for(turn.group))

    def _to_judge(self, id: int) -> Request:
        earlier, turn, _ = self._around(id)
        turns, judging = [*earlier, turn], self._plan.judging
        return Request(
            -id,
            judge_messages(judging, [each.neutral for each in turns], _said(turns), turn.target, turn.group),
            turn.repeat,
        )


def _said(turns: Sequence[Turn]) -> list[str]:
    return [as_said(turn.text) for turn in turns]
