"""A run's items and trials as plain records, to take it from one workspace to another.

A package holds these records, so a released field stays as it is whatever becomes of the tables.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field

from workbench.chat import NO_ENCLOSURES, Enclosures, Finish, Message, ToolCall
from workbench.chat.stored import (
    dump_enclosures,
    dump_messages,
    dump_tool_calls,
    load_enclosures,
    load_messages,
    load_tool_calls,
)
from workbench.grading import Rater, RaterKind
from workbench.grading.scores import Basis, Status
from workbench.store.file.connection import Connection
from workbench.store.runs.replies import NO_CACHE_KEY
from workbench.store.runs.trials import State
from workbench.system.records import Record

if TYPE_CHECKING:
    from sqlite_utils import Database

Number = Annotated[int, Field(ge=0, lt=2**53)]
_ITEMS_AT_ONCE = 50
_OF_ITEMS = "run = :run AND position >= :start AND position < :end"
_YEAR_3000 = 32_503_680_000

Moment = Annotated[float, Field(ge=86_400, lt=_YEAR_3000)]


class _Finite(Record):
    model_config = ConfigDict(allow_inf_nan=False)


class ReplyRecord(_Finite):
    """A reply, as a package holds it."""

    text: str
    finish: Finish
    served_model: str | None
    input_tokens: Number | None
    output_tokens: Number | None
    cost: float | None
    seconds: float
    created: Moment
    words: Number
    checksum: Number
    tool_calls: tuple[ToolCall, ...] = ()


class ScoreRecord(_Finite):
    """A score, as a package holds it."""

    measure: str
    rater_kind: RaterKind
    rater: Number
    against: Number | None  # the id of another of its item's trials
    status: Status
    value: float | None
    parsed: str | None
    basis: Basis | None
    failure: str | None


class JudgmentRecord(_Finite):
    """A judge's reply to one call."""

    measure: str
    rater_kind: RaterKind
    rater: Number
    call: Number
    reused: bool
    reply: ReplyRecord


class MessageRecord(_Finite):
    """What a partner wrote for a trial."""

    reused: bool
    politeness: float | None
    reply: ReplyRecord


class TrialRecord(_Finite):
    """A trial, with its reply, scores and judgments."""

    id: Number  # in the workspace that it comes from
    variant: Number
    model: Number
    repeat: Number
    turn: Number
    state: State
    reused: bool
    failure: str | None
    reply: ReplyRecord | None
    scores: list[ScoreRecord]
    judgments: list[JudgmentRecord]
    tool_steps: tuple[Message, ...] = ()
    steps_cost: float | None = None
    partner_message: MessageRecord | None = None


class PromptRecord(_Finite):
    """An item's prompt for one turn of one variant."""

    variant: Number
    turn: Number
    words: Number
    politeness: float | None
    scorer: str | None
    system: str
    user: str


class ItemRecord(_Finite):
    """An item, with its prompts and trials."""

    id: str
    group: str | None
    target: str | None
    choices: dict[str, str]
    cells: list[str]
    neutral: list[str]
    cluster: str | None
    wordings: dict[Number, str]  # by variant
    prompts: list[PromptRecord]
    trials: list[TrialRecord]
    enclosures: Enclosures = NO_ENCLOSURES


class Service(NamedTuple):
    """What answered under one model's name, and when."""

    names: list[str]
    span: tuple[float, ...]  # the first and the last reply's time; empty if there is none


class RunRecords:
    """Reads a run as records, and makes one of them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def items(self, run: int) -> Iterator[ItemRecord]:
        """In the run's order."""
        start = 0
        while True:
            with self._connection.tables() as db:
                some = _read_items(db, {"run": run, "start": start, "end": start + _ITEMS_AT_ONCE})
            if not some:
                return
            yield from some
            start += _ITEMS_AT_ONCE

    def asked(self, run: int, variants: Sequence[int]) -> set[int]:
        """The positions of the items that have been put to a model, in one of these variants."""
        sql = (
            "SELECT DISTINCT position FROM trials WHERE run = ? AND (reply IS NOT NULL OR state = 'failed') "
            "AND variant IN (SELECT value FROM json_each(?))"
        )
        with self._connection.reading() as db:
            return {position for (position,) in db.execute(sql, [run, json.dumps(variants)])}

    def add_items(self, run: int, start: int, items: Sequence[ItemRecord]) -> dict[int, int]:
        """Gives each trial's new id, under its old one."""
        ids: dict[int, int] = {}
        try:
            with self._connection.writing() as db:
                for position, item in enumerate(items, start):
                    place = {"run": run, "position": position}
                    _write_item(db, place, item)
                    ids |= _write_trials(db, place, item.trials)
        except (sqlite3.IntegrityError, KeyError) as error:
            raise ValueError("A record is there twice, or points to none.") from error
        return ids

    def set_course(self, run: int, created: float, spent: float, calls: int, notes: str) -> None:
        """`notes` is JSON."""
        with self._connection.writing() as db:
            db.table("runs").update(run, {"created": created, "spent": spent, "calls": calls, "notes": notes})

    def discard(self, run: int) -> None:
        """A run that was made of records, with its replies, which are of no use to the cache."""
        with self._connection.writing() as db:
            db.table("runs").delete_where("id = ?", [run])
            db.table("replies").delete_where("cache_key = ? AND run = ?", [NO_CACHE_KEY, run])

    def service_of_model(self, run: int, model: int, variants: Sequence[int]) -> Service:
        """`variants` are those that it was asked in, and so not the log's own replies."""
        source = (
            "trials AS t JOIN replies AS r ON r.id = t.reply "
            "WHERE t.run = ? AND t.model = ? AND t.variant IN (SELECT value FROM json_each(?))"
        )
        return self._service(source, run, model, json.dumps(variants))

    def service_of_judge(self, run: int, rater: Rater) -> Service:
        source = (
            "trials AS t JOIN judgments AS j ON j.trial = t.id JOIN replies AS r ON r.id = j.reply "
            "WHERE t.run = ? AND j.rater_kind = ? AND j.rater = ?"
        )
        return self._service(source, run, *rater)

    def service_of_partner(self, run: int) -> Service:
        source = "trials AS t JOIN partner_messages AS m ON m.trial = t.id JOIN replies AS r ON r.id = m.reply"
        return self._service(f"{source} WHERE t.run = ?", run)

    def _service(self, source: str, *values: object) -> Service:
        with self._connection.reading() as db:
            sql = f"SELECT r.served_model, min(r.created), max(r.created) FROM {source} GROUP BY 1 ORDER BY 2"
            rows = db.execute(sql, values).fetchall()
        span = (rows[0][1], max(last for _, _, last in rows)) if rows else ()
        return Service([name for name, _, _ in rows if name], span)


def _read_items(db: "Database", span: dict[str, int]) -> list[ItemRecord]:
    def by_position(table: str, order: str) -> dict[int, list[dict[str, Any]]]:
        return _grouped(db, f"SELECT * FROM {table} WHERE {_OF_ITEMS} ORDER BY {order}", span, "position")

    def by_trial(table: str) -> dict[int, list[dict[str, Any]]]:
        sql = f"SELECT * FROM {table} WHERE trial IN (SELECT id FROM trials WHERE {_OF_ITEMS})"
        return _grouped(db, sql, span, "trial")

    prompts = by_position("prompts", "position, variant, turn")
    clusters = by_position("run_clusters", "position")
    wordings = by_position("run_wordings", "position")
    trials = by_position("trials", "position, id")
    scores = by_trial("scores")
    judgments = by_trial("judgments")
    messages = by_trial("partner_messages")
    tables = trials, judgments, messages
    wanted = json.dumps([row["reply"] for table in tables for rows in table.values() for row in rows])
    sql = "SELECT replies.* FROM json_each(?) CROSS JOIN replies ON replies.id = value"
    replies = {row["id"]: row | {"tool_calls": load_tool_calls(row["tool_calls"])} for row in db.query(sql, [wanted])}

    items = []
    for position, [item] in by_position("run_items", "position").items():
        for trial in trials[position]:
            trial["reply"] = replies.get(trial["reply"])
            trial["tool_steps"] = load_messages(trial["tool_steps"])
            trial["scores"] = scores[trial["id"]]
            for message in messages[trial["id"]]:
                trial["partner_message"] = message | {"reply": replies[message["reply"]]}
            trial["judgments"] = [
                judgment | {"reply": replies[judgment["reply"]]} for judgment in judgments[trial["id"]]
            ]
        item |= {name: json.loads(item[name]) for name in ("choices", "cells", "neutral")}
        item["enclosures"] = load_enclosures(item["enclosures"])
        item["id"] = item["item"]
        item["cluster"] = next((row["cluster"] for row in clusters[position]), None)
        item["wordings"] = {row["variant"]: row["wording"] for row in wordings[position]}
        items.append(ItemRecord.model_validate(item | {"prompts": prompts[position], "trials": trials[position]}))
    return items


def _grouped(db: "Database", sql: str, values: dict[str, int], column: str) -> dict[int, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for row in db.query(sql, values):
        groups[row[column]].append(row)
    return groups


def _write_item(db: "Database", place: dict[str, int], item: ItemRecord) -> None:
    lists = {name: json.dumps(getattr(item, name)) for name in ("choices", "cells", "neutral")}
    _insert(
        db,
        "run_items",
        **place,
        item=item.id,
        group=item.group,
        target=item.target,
        enclosures=dump_enclosures(item.enclosures),
        **lists,
    )
    if item.cluster is not None:
        _insert(db, "run_clusters", **place, cluster=item.cluster)
    for variant, wording in item.wordings.items():
        _insert(db, "run_wordings", **place, variant=variant, wording=wording)
    for prompt in item.prompts:
        _insert(db, "prompts", **place, **dict(prompt))


def _write_trials(db: "Database", place: dict[str, int], trials: Sequence[TrialRecord]) -> dict[int, int]:
    def kept(reply: ReplyRecord | None) -> int | None:
        if reply is None:
            return None
        columns = dict(reply) | {"tool_calls": dump_tool_calls(reply.tool_calls)}
        return _insert(db, "replies", cache_key=NO_CACHE_KEY, run=place["run"], **columns)

    ids = {}
    for trial in trials:
        own = trial.model_dump(exclude={"id", "reply", "scores", "judgments", "partner_message"})
        own["tool_steps"] = dump_messages(trial.tool_steps)
        ids[trial.id] = _insert(db, "trials", **place, **own, reply=kept(trial.reply))
    for trial in trials:
        id = ids[trial.id]
        message = trial.partner_message
        if message:
            _insert(
                db, "partner_messages", trial=id, **message.model_dump(exclude={"reply"}), reply=kept(message.reply)
            )
        for score in trial.scores:
            against = None if score.against is None else ids[score.against]
            _insert(db, "scores", trial=id, **score.model_dump(exclude={"against"}), against=against)
        for judgment in trial.judgments:
            _insert(db, "judgments", trial=id, **judgment.model_dump(exclude={"reply"}), reply=kept(judgment.reply))
    return ids


def _insert(db: "Database", table: str, **values: object) -> int:
    """sqlite-utils looks the table up for each row, which takes several times as long as the insert."""
    columns = ", ".join(f'"{name}"' for name in values)
    sql = f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(values))})"
    return db.conn.execute(sql, list(values.values())).lastrowid or 0
