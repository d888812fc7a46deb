"""Trials as a run works through them: what each still owes, and what has come of it."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from workbench.chat import Conversation, Message, Reply
from workbench.chat.partner_messages import message_in
from workbench.chat.stored import dump_messages, load_enclosures, load_messages
from workbench.grading import FrozenItem, Rater, RaterKind, ScoreKey
from workbench.grading.scores import Status
from workbench.providers import Outcome
from workbench.store.attachments import Attachments
from workbench.store.file.connection import Connection
from workbench.store.runs.replies import FIELDS, Replies, reply_of
from workbench.store.runs.scores import NewScore, Scores

WITH_ITEM = "CROSS JOIN run_items AS i ON i.run = t.run AND i.position = t.position"
WITH_PROMPT = (
    "CROSS JOIN prompts AS p ON p.run = t.run AND p.position = t.position AND p.variant = t.variant AND p.turn = t.turn"
)

OF_PARTNER = "(SELECT {} FROM partner_messages AS m JOIN replies AS said ON said.id = m.reply WHERE m.trial = t.id)"

# A trial is pending while it owes a reply or a score, and has failed if a call for either brought nothing.
State = Literal["pending", "done", "failed"]


class Place(NamedTuple):
    """Of a round, among its models' rounds. They are asked in this order."""

    position: int
    repeat: int


@dataclass(slots=True, eq=False)
class OpenTrial:
    """A trial while the pipeline works on it."""

    id: int
    model: int
    variant: int
    turn: int
    state: State
    prompt: Conversation
    reply: Reply | None = None
    message: str = ""  # the partner's, which goes into its prompt
    steps: tuple[Message, ...] = ()  # calls of tools and their canned results, on the way to the reply
    scores: dict[ScoreKey, Status] = field(default_factory=dict)
    judgments: dict[tuple[ScoreKey, int], str] = field(default_factory=dict)  # by the score and the call's number


class EarlierSide(NamedTuple):
    """What an earlier run had in the place of one of a round's conversations."""

    run: int
    model: int  # as the round numbers them
    variant: int


@dataclass(slots=True, eq=False)
class Round:
    """One item put once to a model, in every variant and turn. No score depends on a trial outside its round.

    So where models are compared reply by reply, a round has them all.
    """

    place: Place
    item: FrozenItem
    conversations: dict[tuple[int, int], list[OpenTrial]] = field(default_factory=dict)  # by model and variant
    earlier: dict[EarlierSide, list[OpenTrial]] = field(default_factory=dict)  # other runs' turns, for the judge

    def add(self, trial: OpenTrial) -> None:
        self.conversations.setdefault((trial.model, trial.variant), []).append(trial)


ItemReader = Callable[[FrozenItem, Sequence[str]], FrozenItem]  # completes an item with what its cells mean


class NewJudgment(NamedTuple):
    """A judge's reply that is not saved yet."""

    trial: int
    key: ScoreKey
    call: int
    outcome: Outcome


class NewStep(NamedTuple):
    """A reply that called tools and was given canned results, so that the trial goes on."""

    trial: int
    outcome: Outcome
    steps: tuple[Message, ...]  # all of the trial's so far


class NewMessage(NamedTuple):
    """What the partner wrote for a trial, not saved yet."""

    trial: int
    outcome: Outcome
    politeness: float | None


class NewState(NamedTuple):
    """The end of a trial, not saved yet."""

    state: State
    failure: str | None  # why there is no reply
    trial: int


@dataclass(slots=True)
class Changes:
    """What is known and not yet saved."""

    answers: dict[int, Outcome] = field(default_factory=dict)  # by trial
    messages: list[NewMessage] = field(default_factory=list)
    steps: list[NewStep] = field(default_factory=list)
    judgments: list[NewJudgment] = field(default_factory=list)
    scores: list[NewScore] = field(default_factory=list)
    states: list[NewState] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.answers or self.messages or self.steps or self.judgments or self.scores or self.states)


class Trials:
    """Gives the pipeline its pending trials, and saves what comes of them."""

    def __init__(self, connection: Connection, replies: Replies, scores: Scores, attachments: Attachments) -> None:
        self._attachments = attachments
        self._connection = connection
        self._replies = replies
        self._scores = scores

    def add(self, run: int, trials: Iterable[tuple[int, int, int, int, int]]) -> None:
        """Each is (position, variant, model, repeat, turn), in the order of calling. Those that exist are kept."""
        rows = [(run, *trial) for trial in trials]
        sql = "INSERT OR IGNORE INTO trials (run, position, variant, model, repeat, turn) VALUES (?, ?, ?, ?, ?, ?)"
        with self._connection.writing() as db:
            db.conn.executemany(sql, rows)

    def states(self, run: int) -> Counter[State]:
        with self._connection.reading() as db:
            return Counter(dict(db.execute("SELECT state, count(*) FROM trials WHERE run = ? GROUP BY state", [run])))

    def awaiting_scores(self, run: int) -> set[int]:
        """The pending trials that have their reply."""
        sql = "SELECT id FROM trials WHERE run = ? AND state = 'pending' AND reply IS NOT NULL"
        with self._connection.reading() as db:
            return {id for (id,) in db.execute(sql, [run])}

    def pending_places(self, run: int, models: Sequence[int], after: Place | None, most: int) -> list[Place]:
        """Of the next rounds in which one of these models has a pending trial."""
        later = "AND (position, repeat) > (?, ?)" if after else ""
        sql = (
            "SELECT DISTINCT position, repeat FROM trials INDEXED BY trials_by_state "
            f"WHERE run = ? AND state = 'pending' AND model = ? {later} ORDER BY position, repeat LIMIT ?"
        )
        with self._connection.reading() as db:
            found = {Place(*row) for model in models for row in db.execute(sql, [run, model, *(after or ()), most])}
        return sorted(found)[:most]

    def rounds(self, run: int, models: Sequence[int], places: Sequence[Place], read_item: ItemReader) -> list[Round]:
        items = self._items(run, {place.position for place in places}, read_item)
        rounds = {place: Round(place, items[place.position]) for place in places}
        sql = (
            "SELECT t.position, t.repeat, t.id, t.variant, t.turn, t.state, p.system, p.user, t.tool_steps, "
            f"{OF_PARTNER.format('said.text')}, {FIELDS}, r.id "
            "FROM json_each(?) AS place CROSS JOIN trials AS t ON t.run = ? AND t.model = ? "
            "AND t.position = json_extract(place.value, '$[0]') AND t.repeat = json_extract(place.value, '$[1]') "
            f"{WITH_PROMPT} LEFT JOIN replies AS r ON r.id = t.reply ORDER BY t.id"
        )
        unfolded = self._attachments.unfolded
        answered = {}
        for model in models:
            with self._connection.reading() as db:
                rows = db.execute(sql, [json.dumps(places), run, model]).fetchall()
            for position, repeat, id, variant, turn, state, system, user, steps, said, *reply in rows:
                prompt = Conversation.of(unfolded(user), unfolded(system))
                trial = OpenTrial(id, model, variant, turn, state, prompt, steps=load_messages(steps))
                trial.message = message_in(said) if said else ""
                rounds[Place(position, repeat)].add(trial)
                if reply[-1] is not None:
                    trial.reply = reply_of(reply)
                    answered[id] = trial
        if answered:
            self._recall_scoring(answered)
        return list(rounds.values())

    def save(self, run: int, changes: Changes) -> None:
        with self._connection.writing() as db:
            ids = self._replies.keep((outcome.keyed_reply for outcome in changes.answers.values()), run)
            answers = [
                (id, outcome.reused, trial) for id, (trial, outcome) in zip(ids, changes.answers.items(), strict=True)
            ]
            db.conn.executemany("UPDATE trials SET reply = ?, reused = ? WHERE id = ?", answers)
            if changes.messages:
                ids = self._replies.keep((message.outcome.keyed_reply for message in changes.messages), run)
                messages = [
                    (message.trial, id, message.outcome.reused, message.politeness)
                    for id, message in zip(ids, changes.messages, strict=True)
                ]
                db.conn.executemany("INSERT OR REPLACE INTO partner_messages VALUES (?, ?, ?, ?)", messages)
            if changes.steps:
                self._replies.keep((step.outcome.keyed_reply for step in changes.steps), run)
                sql = "UPDATE trials SET tool_steps = ?, steps_cost = coalesce(steps_cost, 0) + ? WHERE id = ?"
                for step in changes.steps:
                    cost = step.outcome.reply and step.outcome.reply.cost
                    db.execute(sql, [dump_messages(step.steps), cost or 0, step.trial])
            if changes.judgments:
                ids = self._replies.keep((judgment.outcome.keyed_reply for judgment in changes.judgments), run)
                judgments = [
                    (
                        judgment.trial,
                        judgment.key.measure,
                        *judgment.key.rater,
                        judgment.call,
                        id,
                        judgment.outcome.reused,
                    )
                    for id, judgment in zip(ids, changes.judgments, strict=True)
                ]
                db.conn.executemany("INSERT OR REPLACE INTO judgments VALUES (?, ?, ?, ?, ?, ?, ?)", judgments)
            self._scores.add(changes.scores)
            db.conn.executemany("UPDATE trials SET state = ?, failure = ? WHERE id = ?", changes.states)

    def items_reached(self, run: int, model: int) -> int:
        sql = (
            "SELECT coalesce(max(position) + 1, 0) FROM trials "
            "WHERE run = ? AND model = ? AND (reply IS NOT NULL OR state = 'failed')"
        )
        with self._connection.reading() as db:
            return int(db.execute(sql, [run, model]).fetchone()[0])

    def has_replies(self, run: int) -> bool:
        with self._connection.reading() as db:
            return bool(db.execute("SELECT 1 FROM trials WHERE run = ? AND reply IS NOT NULL", [run]).fetchone())

    def reopen_answered(self, run: int) -> None:
        """Have every trial with a reply looked at again, for the scores that it now lacks."""
        with self._connection.writing() as db:
            db.execute("UPDATE trials SET state = 'pending' WHERE run = ? AND reply IS NOT NULL", [run])

    def reopen_partly_scored(self, run: int, scores: int) -> None:
        """Those with a reply and fewer scores than that: they were settled while a measure was being added."""
        graders = f"'{RaterKind.RULE}', '{RaterKind.JUDGE}'"
        have = f"SELECT count(*) FROM scores WHERE trial = trials.id AND rater_kind IN ({graders})"
        settled = "run = ? AND state IN ('done', 'failed') AND reply IS NOT NULL"
        with self._connection.writing() as db:
            db.execute(f"UPDATE trials SET state = 'pending' WHERE {settled} AND ({have}) < ?", [run, scores])

    def retry_failed(self, run: int) -> None:
        """A reply that is there is kept, so only the call that failed is made again."""
        with self._connection.writing() as db:
            own = "SELECT id FROM trials WHERE run = ? AND state != 'done'"
            db.table("scores").delete_where(f"status = 'failed' AND trial IN ({own})", [run])
            db.execute("UPDATE trials SET state = 'pending', failure = NULL WHERE run = ? AND state = 'failed'", [run])

    def drop_unasked(self, run: int, model: int) -> int:
        with self._connection.writing() as db:
            sql = "DELETE FROM trials WHERE run = ? AND state = 'pending' AND model = ? AND reply IS NULL"
            return db.execute(sql, [run, model]).rowcount

    def _items(self, run: int, positions: set[int], read_item: ItemReader) -> dict[int, FrozenItem]:
        sql = (
            'SELECT position, target, "group", choices, cells, neutral, enclosures FROM run_items '
            "WHERE run = ? AND position IN (SELECT value FROM json_each(?))"
        )
        with self._connection.reading() as db:
            rows = db.execute(sql, [run, json.dumps(list(positions))]).fetchall()
        items = {}
        for position, target, group, choices, cells, neutral, enclosures in rows:
            item = FrozenItem(
                target=target,
                group=group,
                choices=json.loads(choices),
                neutral=[self._attachments.unfolded(text) for text in json.loads(neutral)],
                enclosures=self._attachments.filled(load_enclosures(enclosures)),
            )
            items[position] = read_item(item, json.loads(cells))
        return items

    def _recall_scoring(self, trials: Mapping[int, OpenTrial]) -> None:
        ids = [json.dumps(list(trials))]
        own = "trial IN (SELECT value FROM json_each(?))"
        with self._connection.reading() as db:
            sql = f"SELECT trial, measure, rater_kind, rater, status FROM scores WHERE {own}"
            for id, measure, kind, number, status in db.execute(sql, ids):
                trials[id].scores[ScoreKey(measure, Rater(RaterKind(kind), number))] = status
            sql = (
                "SELECT trial, measure, rater_kind, rater, call, iif(r.finish = 'length', '', r.text) "
                f"FROM judgments JOIN replies AS r ON r.id = judgments.reply WHERE {own}"
            )
            for id, measure, kind, number, call, text in db.execute(sql, ids):
                trials[id].judgments[ScoreKey(measure, Rater(RaterKind(kind), number)), call] = text
