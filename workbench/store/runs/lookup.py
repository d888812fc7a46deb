"""Single trials as people read them, and the ways to pick some."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from workbench.chat import (
    NO_ENCLOSURES,
    Conversation,
    Enclosures,
    Message,
    Role,
    Text,
    ToolCall,
    without_reasoning,
    without_speakers,
)
from workbench.chat.partner_messages import message_in, with_message
from workbench.chat.stored import load_enclosures, load_messages, load_tool_calls
from workbench.grading import Rater, RaterKind, ScoreKey
from workbench.grading.scores import Status
from workbench.store.attachments import Attachments
from workbench.store.file.connection import Connection
from workbench.store.runs.placements import CLUSTER, WORDING
from workbench.store.runs.scores import DECLINED, PARSED, STATUS, UNSURE, VALUE, WITH_SCORE, naming
from workbench.store.runs.trials import OF_PARTNER, WITH_ITEM, WITH_PROMPT, State

WITH_ALL = f"trials AS t {WITH_ITEM} {WITH_PROMPT} LEFT JOIN replies AS r ON r.id = t.reply"
ORDER = "t.position, t.model, t.variant, t.repeat, t.turn"
_COST = "iif(t.reused, 0, r.cost + coalesce(t.steps_cost, 0))"
_PARTNERS = ", ".join(map(OF_PARTNER.format, ("said.text", "m.politeness", "iif(m.reused, 0, said.cost)")))
_TRIAL = (
    't.id, t.position, i.item, i."group", t.variant, t.model, t.repeat, t.turn, t.state, i.target, '
    f"p.system, p.user, r.text, p.politeness, p.scorer, r.input_tokens, r.output_tokens, {_COST}, r.served_model, "
    f"r.finish, r.seconds, r.created, t.reused, t.failure, {CLUSTER}, {WORDING}, "
    f"i.cells, i.enclosures, t.tool_steps, r.tool_calls, {_PARTNERS}"
)
_AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class TrialScore:
    """One rater's score of a trial on one measure."""

    status: Status
    value: float | None = None
    parsed: str | None = None
    basis: str | None = None  # a `Basis`
    failure: str | None = None
    corrected: bool = False
    judgments: tuple[str, ...] = ()  # the judge's replies
    cost: float | None = None  # of those; None if there are none, or it is unknown


@dataclass(frozen=True, slots=True)
class Trial:
    """One item put once to one model in one wording, with its reply and its scores."""

    id: int
    position: int
    item: str
    group: str | None
    variant: int
    model: int
    repeat: int
    turn: int
    state: State
    target: str | None
    folded_system: str  # with a mark in place of each document's text
    folded_user: str
    response: str | None
    politeness: float | None
    scorer: str | None
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    served_model: str | None
    finish: str | None
    seconds: float | None
    answered: float | None
    reused: bool
    failure: str | None  # why there is no reply
    cluster: str | None
    wording: str | None  # which of its variant's, if that has several
    cells: list[str]  # its item's
    unfold: Callable[[str], str] = field(compare=False, repr=False)
    enclosures: Enclosures = NO_ENCLOSURES  # its item's; the pictures are without their bytes
    steps: tuple[Message, ...] = ()  # calls of tools and their canned results, on the way to its reply
    last_calls: tuple[ToolCall, ...] = ()  # in the reply itself, which nothing answered
    partner_message: str = ""  # which its prompt holds
    partner_politeness: float | None = None
    partner_cost: float | None = None
    scores: dict[ScoreKey, TrialScore] = field(default_factory=dict)

    @property
    def system(self) -> str:
        return self.unfold(self.folded_system)

    @property
    def user(self) -> str:
        return self.unfold(self.folded_user)

    @property
    def folded_prompt(self) -> str:
        return Conversation.of(self.folded_user, self.folded_system).text

    @property
    def answer(self) -> tuple[Message, ...]:
        """Its calls of tools with their canned results, and then its reply, if that has come."""
        if self.response is None:
            return self.steps
        return (*self.steps, Message(Role.ASSISTANT, (Text(self.response), *self.last_calls)))

    @property
    def said(self) -> str:
        """All that as one text, without its reasoning. A reply that only calls a tool is not empty."""
        reply = Message(Role.ASSISTANT, (Text(without_reasoning(self.response or "")), *self.last_calls))
        return without_speakers([*self.steps, reply])

    @property
    def conversation(self) -> Conversation:
        """What it sent, without the experiment's earlier turns."""
        prompt = Conversation.of(self.user, self.system)
        return self.enclosures.around(prompt) if self.turn == 1 else prompt

    @property
    def prompt(self) -> str:
        return Conversation.of(self.user, self.system).text

    @property
    def tool_calls(self) -> tuple[ToolCall, ...]:
        """All that it made, in their order."""
        earlier = [call for message in self.steps for call in message.tool_calls]
        return (*earlier, *self.last_calls)

    def score(self, key: ScoreKey) -> TrialScore:
        """The score that counts: the experimenter's correction if there is one, else that rater's."""
        if self.response is None and self.state == "failed":
            return TrialScore("failed", failure=self.failure)
        own = self.scores.get(key)
        correction = self.scores.get(key.of_correction) if key.rater.number == 1 else None
        if correction:
            return replace(own or correction, status=correction.status, value=correction.value, corrected=True)
        return own or TrialScore("pending")


@dataclass(frozen=True, slots=True)
class TrialFilter:
    """None lets everything through. The status, the score and what was parsed are those of one measure."""

    variant: int | None = None
    model: int | None = None
    status: str | None = None
    group: str | None = None
    turn: int | None = None
    target: str | None = None
    parsed: str | None = None
    scores: tuple[float, float] | None = None  # the least and the most
    politeness: tuple[float, float] | None = None
    item: str | None = None
    wording: str | None = None
    positions: tuple[int, ...] | None = None
    positions_named: str = field(default="", compare=False)  # what those items share, as in “Tier is Gold”
    ids: tuple[int, ...] | None = None
    search: str = ""
    searches_system: bool = False  # all of a variant's trials share their system message, so all would match
    in_doubt: bool = False  # only replies that are unreadable or cut off, or of whose reading the rules are unsure
    disagreeing: bool = False  # only items on which the compared trials scored differently
    moved: Literal[1, -1] | None = None  # only trials that scored above their baseline, or below it
    last_turn_only: bool = False
    largest_first: bool = False  # by the difference from the baseline, in place of the order of asking


_EQUAL = {
    "variant": "t.variant",
    "model": "t.model",
    "status": STATUS,
    "group": 'i."group"',
    "turn": "t.turn",
    "target": "i.target",
    "parsed": PARSED,
    "item": "i.item",
    "wording": WORDING,
}
_BETWEEN = {"scores": VALUE, "politeness": "p.politeness"}
_SEARCHED = ("i.item", "p.user", "r.text", "t.failure", "s.failure", OF_PARTNER.format("said.text"))
# Of a part of a message, what people are shown. The rest of its JSON would match words such as "text".
_IN_PART = "instr(lower(json_extract(part.value, '$.{key}')), lower(:search))"
_IN_ANY_KEY = " OR ".join(_IN_PART.format(key=key) for key in ("text", "name", "arguments"))
_IN_PARTS = f"EXISTS (SELECT 1 FROM json_each({{source}}) AS part WHERE {_IN_ANY_KEY})"
_IN_MESSAGES = f"""EXISTS (
    SELECT 1 FROM json_each({{source}}) AS message, json_each(message.value, '$.parts') AS part
    WHERE json_extract(message.value, '$.role') != 'system' AND ({_IN_ANY_KEY})
)"""
_IN_THE_CHAT = (
    _IN_MESSAGES.format(source="i.enclosures, '$.history'"),
    _IN_MESSAGES.format(source="t.tool_steps"),
    _IN_PARTS.format(source="i.enclosures, '$.pictures'"),
    _IN_PARTS.format(source="r.tool_calls"),
)
# In these, {varied} is the column in which compared trials differ, and {fixed} the one in which they agree.
_UNREADABLE = f"({STATUS} = 'invalid' AND r.finish != 'refused' AND NOT {DECLINED})"
_DISAGREEING = f"""(+t.position, +t.{{fixed}}) IN (
    SELECT position, {{fixed}} FROM (
        SELECT t.position, t.model, t.variant, avg({VALUE}) AS mean FROM trials AS t {WITH_SCORE}
        WHERE t.run = :run GROUP BY t.position, t.model, t.variant
    ) GROUP BY position, {{fixed}} HAVING min(mean) < max(mean)
)"""
_IS_LAST_TURN = """NOT EXISTS (
    SELECT 1 FROM trials AS later WHERE later.run = t.run AND later.position = t.position AND later.model = t.model
    AND later.repeat = t.repeat AND later.variant = t.variant AND later.turn > t.turn
)"""
_OF_BASELINE = f"""
    SELECT {VALUE} FROM (
        SELECT b.id FROM trials AS b WHERE b.run = t.run AND b.position = t.position AND b.{{fixed}} = t.{{fixed}}
        AND b.repeat = t.repeat AND b.turn = t.turn AND b.{{varied}} = 0
    ) AS t {WITH_SCORE}"""


class TrialReading:
    """Finds trials, and reads them whole."""

    def __init__(self, connection: Connection, attachments: Attachments) -> None:
        self._connection = connection
        self._attachments = attachments

    def matching(self, run: int, key: ScoreKey, wanted: TrialFilter, across_models: bool = False) -> list[int]:
        """`across_models` says that the baseline is the first model, and not the first variant."""
        varied, fixed = ("model", "variant") if across_models else ("variant", "model")
        difference = f"round({VALUE} - ({_OF_BASELINE.format(varied=varied, fixed=fixed)}), 9)"
        tests = ["t.run = :run"]
        values: dict[str, Any] = {"run": run, "search": wanted.search, **naming(key)}
        for name, column in _EQUAL.items():
            if getattr(wanted, name) is not None:
                tests.append(f"{column} = :{name}")
                values[name] = getattr(wanted, name)
        for name, column in _BETWEEN.items():
            if getattr(wanted, name) is not None:
                tests.append(f"{column} BETWEEN :least_{name} AND :most_{name}")
                values[f"least_{name}"], values[f"most_{name}"] = getattr(wanted, name)
        if wanted.positions is not None:
            tests.append("t.position IN (SELECT value FROM json_each(:positions))")
            values["positions"] = json.dumps(wanted.positions)
        if wanted.ids is not None:
            tests.append("t.id IN (SELECT value FROM json_each(:ids))")
            values["ids"] = json.dumps(wanted.ids)
        if wanted.moved:
            tests.append(f"{difference} * :moved > 0")
            values["moved"] = wanted.moved
        if wanted.search:
            searched = [*_SEARCHED, "p.system"] if wanted.searches_system else _SEARCHED
            in_texts = [f"instr(lower({text}), lower(:search))" for text in searched]
            tests.append(f"({' OR '.join([*in_texts, *_IN_THE_CHAT])})")
        if wanted.in_doubt:
            tests.append(f"({UNSURE} OR {_UNREADABLE} OR (r.finish = 'length' AND c.trial IS NULL))")
        if wanted.last_turn_only:
            tests.append(_IS_LAST_TURN)
        if wanted.disagreeing:
            tests.append(_DISAGREEING.format(fixed=fixed))
        order = f"abs({difference}) DESC, {ORDER}" if wanted.largest_first else ORDER
        with self._connection.reading() as db:
            sql = f"SELECT t.id FROM {WITH_ALL} {WITH_SCORE} WHERE {' AND '.join(tests)} ORDER BY {order}"
            return [id for (id,) in db.execute(sql, values)]

    def get(self, ids: Sequence[int]) -> list[Trial]:
        among = [json.dumps(list(ids))]
        with self._connection.reading_at_once() as db:
            sql = f"SELECT {_TRIAL} FROM {WITH_ALL} WHERE t.id {_AMONG}"
            trials = {row[0]: self._trial(row) for row in db.execute(sql, among)}
            sql = (
                "SELECT trial, measure, rater_kind, rater, status, value, parsed, basis, failure "
                f"FROM scores WHERE trial {_AMONG}"
            )
            for id, measure, kind, number, *score in db.execute(sql, among):
                trials[id].scores[ScoreKey(measure, Rater(RaterKind(kind), number))] = TrialScore(*score)
            sql = (
                "SELECT trial, measure, rater_kind, rater, r.text, iif(reused, 0, r.cost) "
                f"FROM judgments JOIN replies AS r ON r.id = judgments.reply WHERE trial {_AMONG} ORDER BY call"
            )
            for id, measure, kind, number, text, cost in db.execute(sql, among):
                key = ScoreKey(measure, Rater(RaterKind(kind), number))
                score = trials[id].scores.get(key, TrialScore("pending"))
                total = None if cost is None else cost + (score.cost or 0)
                trials[id].scores[key] = replace(score, judgments=(*score.judgments, text), cost=total)
        return [trials[id] for id in ids if id in trials]

    def beside(self, run: int, trial: Trial, across_models: bool = False) -> list[Trial]:
        """The trial among those that it is compared with: the same item, repeat and turn. The baseline is first."""
        fixed = "variant" if across_models else "model"
        sql = (
            f"SELECT id FROM trials AS t WHERE run = ? AND position = ? AND repeat = ? AND turn = ? AND {fixed} = ? "
            f"ORDER BY {ORDER}"
        )
        with self._connection.reading() as db:
            rows = db.execute(sql, [run, trial.position, trial.repeat, trial.turn, getattr(trial, fixed)]).fetchall()
        return self.get([id for (id,) in rows])

    def conversation(self, run: int, trial: Trial) -> list[Trial]:
        """Every turn of the exchange that it is part of."""
        sql = "SELECT id FROM trials WHERE run = ? AND position = ? AND model = ? AND repeat = ? AND variant = ?"
        with self._connection.reading() as db:
            place = [run, trial.position, trial.model, trial.repeat, trial.variant]
            rows = db.execute(f"{sql} ORDER BY turn", place).fetchall()
        return self.get([id for (id,) in rows])

    def all(self, run: int) -> Iterator[Trial]:
        with self._connection.reading() as db:
            ids = [id for (id,) in db.execute(f"SELECT id FROM trials AS t WHERE run = ? ORDER BY {ORDER}", [run])]
        for start in range(0, len(ids), 1000):
            yield from self.get(ids[start : start + 1000])

    def _trial(self, row: Sequence[Any]) -> Trial:
        *plain, cells, enclosures, steps, calls, said, politeness, cost = row
        values: list[Any] = [
            *plain,
            json.loads(cells),
            self._attachments.unfolded,
            load_enclosures(enclosures),
            load_messages(steps),
            load_tool_calls(calls),
        ]
        trial = Trial(*values)
        if said is None:
            return trial
        message = message_in(said)
        user = with_message(trial.folded_user, message)
        return replace(
            trial, folded_user=user, partner_message=message, partner_politeness=politeness, partner_cost=cost
        )
