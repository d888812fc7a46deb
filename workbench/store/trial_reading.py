"""Trials as people and the analysis read them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from workbench.prompts import Prompt
from workbench.store.connection import Connection
from workbench.store.trials import WITH_ITEM, WITH_PROMPT

if TYPE_CHECKING:
    import pandas as pd

_JOINED = f"trials AS t {WITH_ITEM} {WITH_PROMPT} LEFT JOIN replies AS r ON r.id = t.reply"
_WITH_JUDGMENT = f"{_JOINED} LEFT JOIN replies AS j ON j.id = t.judgment"
_ORDER = "t.position, t.model, t.variant, t.repeat, t.turn"
_COST = "CASE WHEN t.reused THEN 0 ELSE r.cost END"
_TRIAL = (
    't.id, t.position, i.item, i."group", t.variant, t.model, t.repeat, t.turn, t.status, t.score, i.target, t.parsed, '
    f"p.system, p.user, r.text, p.politeness, p.scorer, r.input_tokens, r.output_tokens, {_COST}, r.served_model, "
    "r.finish, r.seconds, r.created, t.reused, t.corrected, t.failure, j.text, "
    "CASE WHEN t.judgment_reused THEN 0 ELSE j.cost END"
)
# Each column of the analysis's table: where it comes from, and the smallest type that holds it.
_FRAME = {
    "item": ("t.position", "int32"),
    "variant": ("t.variant", "int16"),
    "model": ("t.model", "int16"),
    "repeat": ("t.repeat", "int16"),
    "turn": ("t.turn", "int16"),
    "status": ("t.status", "category"),
    "score": ("t.score", "float64"),
    "group": ('i."group"', "category"),
    "finish": ("r.finish", "category"),
    "served_model": ("r.served_model", "category"),
    "cost": (_COST, "float64"),
    "seconds": ("r.seconds", "float32"),
    "answered": ("r.created", "float64"),
    "prompt_words": ("p.words", "float32"),
    "reply_words": ("r.words", "float32"),
    "reply_checksum": ("r.checksum", "float64"),
    "politeness": ("p.politeness", "float32"),
    "reused": ("t.reused", "bool"),
    "corrected": ("t.corrected", "bool"),
}
_LABELS = {"target": ("i.target", "category"), "parsed": ("t.parsed", "category")}


@dataclass(frozen=True, slots=True)
class Trial:
    id: int
    position: int
    item: str
    group: str | None
    variant: int
    model: int
    repeat: int
    turn: int
    status: str
    score: float | None
    target: str | None
    parsed: str | None
    system: str
    user: str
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
    corrected: bool
    failure: str | None
    judgment: str | None
    judge_cost: float | None

    @property
    def prompt(self) -> str:
        return Prompt(self.system, self.user).text


@dataclass(frozen=True, slots=True)
class TrialFilter:
    """None lets everything through."""

    variant: int | None = None
    model: int | None = None
    status: str | None = None
    group: str | None = None
    turn: int | None = None
    target: str | None = None
    parsed: str | None = None
    score: float | None = None
    politeness: tuple[float, float] | None = None
    position: int | None = None
    search: str = ""
    disagreeing: bool = False  # only items on which a model's variants scored differently


class TrialReading:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def matching(self, run: int, wanted: TrialFilter) -> list[int]:
        tests: list[str] = ["t.run = :run"]
        values: dict[str, Any] = {"run": run}
        for column in ("t.variant", "t.model", "t.status", "t.turn", "t.parsed", "t.score", "t.position", "i.target"):
            if (value := getattr(wanted, column[2:])) is not None:
                tests.append(f"{column} = :{column[2:]}")
                values[column[2:]] = value
        if wanted.group is not None:
            tests.append('i."group" = :group')
            values["group"] = wanted.group
        if wanted.politeness:
            tests.append("p.politeness BETWEEN :least AND :most")
            values["least"], values["most"] = wanted.politeness
        if wanted.search:
            texts = ("i.item", "p.system", "p.user", "r.text", "t.failure")
            tests.append(f"({' OR '.join(f'instr(lower({text}), lower(:search))' for text in texts)})")
            values["search"] = wanted.search
        if wanted.disagreeing:
            tests.append(
                "(+t.position, +t.model) IN (SELECT position, model FROM (SELECT position, model, avg(score) AS mean "
                "FROM trials WHERE run = :run GROUP BY position, model, variant) "
                "GROUP BY position, model HAVING min(mean) < max(mean))"
            )
        with self._connection.reading() as db:
            sql = f"SELECT t.id FROM {_JOINED} WHERE {' AND '.join(tests)} ORDER BY {_ORDER}"
            return [id for (id,) in db.execute(sql, values)]

    def get(self, ids: Sequence[int]) -> list[Trial]:
        sql = f"SELECT {_TRIAL} FROM {_WITH_JUDGMENT} WHERE t.id IN (SELECT value FROM json_each(?)) ORDER BY {_ORDER}"
        with self._connection.reading() as db:
            return [Trial(*row) for row in db.execute(sql, [json.dumps(list(ids))])]

    def all(self, run: int) -> Iterator[Trial]:
        ids = self.matching(run, TrialFilter())
        for start in range(0, len(ids), 1000):
            yield from self.get(ids[start : start + 1000])

    def frame(self, run: int, *, labels: bool = False, scores_only: bool = False) -> "pd.DataFrame":
        """Variants and models are given by their numbers. `labels` adds the target and the parsed answer."""
        import pandas as pd

        columns = dict(list(_FRAME.items())[:7]) if scores_only else _FRAME | (_LABELS if labels else {})
        source = "trials AS t" if scores_only else _JOINED
        sql = f"SELECT {', '.join(sql for sql, _ in columns.values())} FROM {source} WHERE t.run = ? ORDER BY {_ORDER}"
        # Read in parts, so that memory stays flat and the window's thread gets its turns.
        parts: dict[str, list[Any]] = {name: [_column((), kind)] for name, (_, kind) in columns.items()}
        with self._connection.reading() as db:
            cursor = db.execute(sql, [run])
            while rows := cursor.fetchmany(4000):
                for (name, (_, kind)), values in zip(columns.items(), zip(*rows, strict=True), strict=True):
                    parts[name].append(_column(values, kind))
        return pd.DataFrame({name: _joined(parts.pop(name)) for name in columns}, copy=False)


def _column(values: Sequence[Any], kind: str) -> Any:
    import numpy as np
    import pandas as pd

    if kind != "category":
        return np.array(values, dtype=kind)
    codes, names = pd.factorize(np.array(values, dtype=object))
    return pd.Categorical.from_codes(codes, pd.Index(names, dtype=object))


def _joined(parts: list[Any]) -> Any:
    import numpy as np
    from pandas.api.types import union_categoricals

    return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else union_categoricals(parts)
