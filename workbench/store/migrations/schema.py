"""The workspace's format, as ordered steps. A released step is never changed: add another."""

from sqlite_utils import Database, Migrations

from workbench.store.migrations import earlier_limits, format_2, prompt_versions, question_field
from workbench.store.migrations.marks import APPLICATION_ID
from workbench.store.migrations.script import run_script
from workbench.store.migrations.worksheets import move_out_of_designs

migrations = Migrations("tonebench")
_NAMED = "id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, hidden INTEGER NOT NULL DEFAULT 0, updated REAL"


@migrations()
def library(db: Database) -> None:
    run_script(
        db,
        f"""
        PRAGMA application_id = {APPLICATION_ID};
        CREATE TABLE datasets ({_NAMED}, body TEXT NOT NULL);
        CREATE TABLE dataset_rows (
            dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
            position INTEGER NOT NULL,
            cells TEXT NOT NULL
        );
        CREATE INDEX dataset_rows_in_order ON dataset_rows (dataset, position);
        CREATE TABLE templates ({_NAMED}, body TEXT NOT NULL);
        CREATE TABLE template_versions (
            id INTEGER PRIMARY KEY,
            template INTEGER NOT NULL REFERENCES templates ON DELETE CASCADE,
            created REAL NOT NULL,
            body TEXT NOT NULL
        );
        CREATE TABLE models ({_NAMED}, body TEXT NOT NULL);
        CREATE TABLE experiments ({_NAMED}, body TEXT NOT NULL)
        """,
    )


@migrations()
def runs(db: Database) -> None:
    run_script(
        db,
        f"""
        CREATE TABLE runs (
            {_NAMED},
            body TEXT NOT NULL,
            fingerprint TEXT NOT NULL,
            lineage TEXT NOT NULL,
            created REAL NOT NULL,
            state TEXT NOT NULL DEFAULT 'paused',
            message TEXT NOT NULL DEFAULT '',
            notes TEXT NOT NULL DEFAULT '[]',
            spent REAL NOT NULL DEFAULT 0,
            unconfirmed REAL NOT NULL DEFAULT 0,
            reserved REAL NOT NULL DEFAULT 0,
            calls INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE run_items (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            item TEXT NOT NULL,
            "group" TEXT,
            target TEXT,
            choices TEXT NOT NULL,
            PRIMARY KEY (run, position)
        ) WITHOUT ROWID;
        CREATE TABLE prompts (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            variant INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            words INTEGER NOT NULL,
            politeness REAL,
            scorer TEXT,
            system TEXT NOT NULL,
            user TEXT NOT NULL,
            UNIQUE (run, position, variant, turn)
        );
        CREATE TABLE replies (
            id INTEGER PRIMARY KEY,
            cache_key BLOB NOT NULL,
            run INTEGER,
            finish TEXT NOT NULL,
            served_model TEXT,
            input_tokens INTEGER,
            output_tokens INTEGER,
            cost REAL,
            seconds REAL NOT NULL,
            created REAL NOT NULL,
            words INTEGER NOT NULL,
            checksum INTEGER NOT NULL,
            text TEXT NOT NULL
        );
        CREATE INDEX replies_by_key ON replies (cache_key);
        CREATE TABLE trials (
            id INTEGER PRIMARY KEY,
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            variant INTEGER NOT NULL,
            model INTEGER NOT NULL,
            repeat INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            status TEXT NOT NULL DEFAULT 'pending',
            score REAL,
            parsed TEXT,
            reply INTEGER REFERENCES replies,
            reused INTEGER NOT NULL DEFAULT 0,
            corrected INTEGER NOT NULL DEFAULT 0,
            failure TEXT,
            judgment INTEGER REFERENCES replies,
            judgment_reused INTEGER NOT NULL DEFAULT 0,
            UNIQUE (run, position, model, variant, repeat, turn)
        );
        CREATE INDEX trials_by_status ON trials (run, status, model)
        """,
    )


@migrations()
def ladders(db: Database) -> None:
    run_script(
        db,
        f"""
        CREATE TABLE ladders ({_NAMED}, body TEXT NOT NULL);
        CREATE TABLE ladder_cells (
            ladder INTEGER NOT NULL REFERENCES ladders ON DELETE CASCADE,
            position INTEGER NOT NULL,
            body TEXT NOT NULL,
            history TEXT NOT NULL,
            UNIQUE (ladder, position)
        );
        CREATE TABLE surveys ({_NAMED}, body TEXT NOT NULL)
        """,
    )


@migrations()
def lab(db: Database) -> None:
    run_script(
        db,
        f"""
        CREATE TABLE studies ({_NAMED}, body TEXT NOT NULL);
        CREATE TABLE study_parts (
            study INTEGER PRIMARY KEY REFERENCES studies ON DELETE CASCADE,
            evidence TEXT NOT NULL,
            classifier BLOB NOT NULL
        );
        CREATE TABLE corrected_acts (text TEXT PRIMARY KEY, marks TEXT NOT NULL)
        """,
    )


@migrations()
def scores(db: Database) -> None:
    format_2.upgrade(db)


@migrations()
def batches(db: Database) -> None:
    run_script(
        db,
        """
        CREATE TABLE batches (
            id INTEGER PRIMARY KEY,
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            mark TEXT NOT NULL UNIQUE,
            body TEXT NOT NULL
        );
        CREATE TABLE batch_lines (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            id BLOB NOT NULL,
            batch INTEGER,
            cache_key BLOB NOT NULL,
            reserved REAL NOT NULL,
            strikes REAL NOT NULL,
            reply INTEGER REFERENCES replies,
            failure TEXT,
            PRIMARY KEY (run, id)
        ) WITHOUT ROWID;
        CREATE INDEX batch_lines_by_batch ON batch_lines (run, batch)
        """,
    )


@migrations()
def study_designs(db: Database) -> None:
    run_script(
        db,
        """
        CREATE TABLE run_clusters (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            cluster TEXT NOT NULL,
            PRIMARY KEY (run, position)
        ) WITHOUT ROWID;
        CREATE TABLE run_wordings (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            variant INTEGER NOT NULL,
            wording TEXT NOT NULL,
            PRIMARY KEY (run, position, variant)
        ) WITHOUT ROWID
        """,
    )


@migrations()
def panels(db: Database) -> None:
    db.execute(
        "CREATE TABLE panels (mark TEXT NOT NULL, run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, "
        "body TEXT NOT NULL, PRIMARY KEY (run, mark))"
    )


@migrations()
def searches(db: Database) -> None:
    db.execute(f"CREATE TABLE searches ({_NAMED}, body TEXT NOT NULL)")


# Format 3 starts here.


@migrations()
def bin_parts(db: Database) -> None:
    # An Undo may still hold an id, so none is used again. sqlite-utils cannot ask for that.
    db.execute(
        "CREATE TABLE bin_parts (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, kind TEXT NOT NULL, "
        "owner_table TEXT NOT NULL, owner INTEGER NOT NULL, updated REAL NOT NULL, body TEXT NOT NULL)"
    )


@migrations()
def question_for_prompt(db: Database) -> None:
    question_field.upgrade(db)


@migrations()
def worksheets(db: Database) -> None:
    move_out_of_designs(db)


@migrations()
def conversations(db: Database) -> None:
    db.table("run_items").add_column("enclosures", str)  # JSON, as are the next two
    db.table("trials").add_column("tool_steps", str)  # the calls and canned results that led up to its reply
    db.table("replies").add_column("tool_calls", str)
    db.table("trials").add_column("steps_cost", float)
    db.table("attachments").create({"digest": str, "content": bytes}, pk="digest")


@migrations()
def cache_keys(db: Database) -> None:
    earlier_limits.upgrade(db)


@migrations()
def versions_in_runs(db: Database) -> None:
    prompt_versions.upgrade(db)


@migrations()
def partner_messages(db: Database) -> None:
    db.execute(
        "CREATE TABLE partner_messages (trial INTEGER PRIMARY KEY REFERENCES trials ON DELETE CASCADE, "
        "reply INTEGER NOT NULL REFERENCES replies, reused INTEGER NOT NULL, politeness REAL)"
    )


@migrations()
def pasted_prompts(db: Database) -> None:
    db.execute("ALTER TABLE templates ADD COLUMN pasted INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE templates ADD COLUMN inputs INTEGER REFERENCES datasets ON DELETE SET NULL")


@migrations()
def failure_notes(db: Database) -> None:
    db.execute(
        "CREATE TABLE failure_notes (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, body TEXT NOT NULL)"
    )
