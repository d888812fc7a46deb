"""The step from format 1, in which a trial held its one score and its one judge, to format 2.

It spells out every name and value, so that no later change to the program can change what it does.
"""

import json
import re
from typing import Any

from sqlite_utils import Database

from workbench.store.migrations.script import run_script
from workbench.system.text.phrases import distinct_names

_TABLES = """
    ALTER TABLE runs DROP COLUMN fingerprint;
    ALTER TABLE runs DROP COLUMN lineage;
    ALTER TABLE run_items ADD COLUMN cells TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE run_items ADD COLUMN neutral TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE trials RENAME TO old_trials;
    CREATE TABLE trials (
        id INTEGER PRIMARY KEY,
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
        position INTEGER NOT NULL,
        variant INTEGER NOT NULL,
        model INTEGER NOT NULL,
        repeat INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        state TEXT NOT NULL DEFAULT 'pending',
        reply INTEGER REFERENCES replies,
        reused INTEGER NOT NULL DEFAULT 0,
        failure TEXT,
        UNIQUE (run, position, model, repeat, variant, turn)
    );
    CREATE INDEX trials_by_state ON trials (run, state, model, position, repeat);
    CREATE TABLE scores (
        trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
        measure TEXT NOT NULL,
        rater_kind TEXT NOT NULL,
        rater INTEGER NOT NULL,
        against INTEGER REFERENCES trials ON DELETE CASCADE,
        status TEXT NOT NULL,
        value REAL,
        parsed TEXT,
        basis TEXT,
        failure TEXT,
        PRIMARY KEY (trial, measure, rater_kind, rater)
    ) WITHOUT ROWID;
    CREATE INDEX scores_by_against ON scores (against) WHERE against IS NOT NULL;
    CREATE TABLE judgments (
        trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE,
        measure TEXT NOT NULL,
        rater_kind TEXT NOT NULL,
        rater INTEGER NOT NULL,
        call INTEGER NOT NULL,
        reply INTEGER NOT NULL REFERENCES replies,
        reused INTEGER NOT NULL,
        PRIMARY KEY (trial, measure, rater_kind, rater, call)
    ) WITHOUT ROWID
"""

# A trial that was "failed" although it has a reply is one whose judge gave none.
_TRIALS = """
    INSERT INTO trials
    SELECT id, run, position, variant, model, repeat, turn, iif(status IN ('pending', 'failed'), status, 'done'),
        reply, reused, iif(reply IS NULL, failure, NULL)
    FROM old_trials;

    INSERT INTO scores
    SELECT id, 'Accuracy', iif(corrected, 'experimenter', 'rule'), 1, NULL, status, score, parsed, NULL, NULL
    FROM old_trials WHERE status IN ('correct', 'incorrect', 'invalid');

    INSERT INTO scores
    SELECT id, 'Rating', 'judge', 1, NULL, status, score, parsed, NULL, failure
    FROM old_trials WHERE status IN ('rated', 'unrated', 'failed') AND reply IS NOT NULL;

    INSERT INTO judgments
    SELECT id, 'Rating', 'judge', 1, 0, judgment, judgment_reused FROM old_trials WHERE judgment IS NOT NULL
"""

_WITH_FIRST_RUN = """
    FROM old_trials AS own LEFT JOIN old_trials AS first ON first.run = :first
        AND (first.position, first.model, first.variant, first.repeat, first.turn)
        = (own.position, own.model, own.variant, own.repeat, own.turn)
    WHERE own.run = :own AND own.reply IS NOT NULL
"""

# Every sentence that format 1 could hold as a note.
_NOTES = {
    r"(?P<model>.*) takes no (?P<setting>system) message, so it was put before the user's text\.": "setting left out",
    r"(?P<model>.*) does not accept the setting “(?P<setting>.*)”, so it was left out\.": "setting left out",
    r"(?P<model>.*) wanted its token limit as “(?P<name>.*)”\.": "limit renamed",
    r"(?P<model>.*) spent its (?P<limit>[\d,]+) tokens on reasoning and gave no answer\..*": "spent on reasoning",
    r"(?P<model>.*) seems to have cut long prompts short\..*": "prompts cut",
    r"(?P<model>.*) stopped early, after (?P<after>[\d,]+) of (?P<items>[\d,]+) items?: .*": "stopped early",
    r"The computer slept during the run.*": "slept",
}
# Format 1 gave these models a higher token limit, and did not write that down.
_ROOMY = r"(?:^|/)(?:o\d|gpt-5(?!.*chat)|gpt-oss)|reasoner|thinking|\br1\b|qwq|gemini-(?:2\.5|3)"
_NUMBERS_IN_NOTES = {"limit", "after", "items"}
_JUDGES_WORDING = -1  # what stood in place of a variant's number


def upgrade(db: Database) -> None:
    run_script(db, _TABLES)
    run_script(db, _TRIALS)
    db.execute("DELETE FROM runs WHERE body = ''")  # a launch that was cut off
    runs = db.execute("SELECT id, body, notes FROM runs").fetchall()
    plans = {id: json.loads(body) for id, body, _ in runs}
    for id, _, notes in runs:
        plan = plans[id]
        first = plan.pop("first_judged", None)
        if first in plans:
            _take_over_first_judge(db, id, first)
            other = {"judge": plans[first]["judge"], "judging": plans[first]["judging"], "measures": ["Rating"]}
            plan["other_judges"] = [other]
        plan["source"]["columns"] = _freeze_cells(db, id, plan["source"])
        _move_neutral_wording(db, id)
        typed = [note for sentence in json.loads(notes) if (note := _typed(sentence))]
        typed += _roomy_models(plan)
        db.execute("UPDATE runs SET body = ?, notes = ? WHERE id = ?", [json.dumps(plan), json.dumps(typed), id])
    db.execute("DROP TABLE old_trials")


def _take_over_first_judge(db: Database, own: int, first: int) -> None:
    """Judging again made a copy of a run. The copy stays a run, with the other run's ratings as a second rater's.

    Where that judge gave no rating, the reply is `unrated`, so that the copy owes it no call.
    """
    runs = {"own": own, "first": first}
    status = "iif(first.status = 'rated', 'rated', 'unrated')"
    scores = f"own.id, 'Rating', 'judge', 2, NULL, {status}, first.score, first.parsed, NULL, NULL"
    db.execute(f"INSERT INTO scores SELECT {scores} {_WITH_FIRST_RUN}", runs)
    judgments = "own.id, 'Rating', 'judge', 2, 0, first.judgment, 1"
    db.execute(f"INSERT INTO judgments SELECT {judgments} {_WITH_FIRST_RUN} AND first.judgment IS NOT NULL", runs)


def _freeze_cells(db: Database, run: int, source: dict[str, Any]) -> list[str]:
    """Copy the items' rows into the run, and give their columns: none, if the data has changed since the launch."""
    found = db.execute("SELECT body FROM datasets WHERE id = ?", [source["id"]]).fetchone()
    dataset = json.loads(found[0]) if found else None
    if dataset is None or dataset["digest"] != source["digest"]:
        return []
    columns: list[str] = dataset["columns"]
    id_column = source["roles"]["id"]
    rowids = []
    ids = []
    for rowid, cells in db.execute(
        "SELECT rowid, cells FROM dataset_rows WHERE dataset = ? ORDER BY position", [source["id"]]
    ):
        rowids.append(rowid)
        given = json.loads(cells)[columns.index(id_column)].strip() if id_column else ""
        ids.append(given or str(len(rowids)))
    rowid_of = dict(zip(distinct_names(ids), rowids, strict=True))
    items = db.execute("SELECT position, item FROM run_items WHERE run = ?", [run]).fetchall()
    if any(item not in rowid_of for _, item in items):
        return []
    sql = "UPDATE run_items SET cells = (SELECT cells FROM dataset_rows WHERE rowid = ?) WHERE run = ? AND position = ?"
    db.conn.executemany(sql, [(rowid_of[item], run, position) for position, item in items])
    return columns


def _move_neutral_wording(db: Database, run: int) -> None:
    sql = "SELECT position, turn, system, user FROM prompts WHERE run = ? AND variant = ? ORDER BY position, turn"
    wordings: dict[int, list[str]] = {}
    for position, turn, system, user in db.execute(sql, [run, _JUDGES_WORDING]):
        wordings.setdefault(position, []).append(f"{system}\n\n{user}" if system and turn == 1 else user)
    rows = [(json.dumps(turns), run, position) for position, turns in wordings.items()]
    db.conn.executemany("UPDATE run_items SET neutral = ? WHERE run = ? AND position = ?", rows)
    db.execute("DELETE FROM prompts WHERE run = ? AND variant = ?", [run, _JUDGES_WORDING])


def _roomy_models(plan: dict[str, Any]) -> list[dict[str, object]]:
    return [
        {"kind": "reasons", "model": model["name"] or model["model"], "limit": 8192}
        for model in filter(None, [*plan["models"], plan["judge"]])
        if not model["max_tokens"] and (model["reasoning_effort"] or re.search(_ROOMY, model["model"].lower()))
    ]


def _typed(sentence: str) -> dict[str, object] | None:
    for pattern, kind in _NOTES.items():
        if found := re.fullmatch(pattern, sentence, re.DOTALL):
            note: dict[str, object] = {"kind": kind}
            for name, text in found.groupdict().items():
                note[name] = int(text.replace(",", "")) if name in _NUMBERS_IN_NOTES else text
            return note
    return None
