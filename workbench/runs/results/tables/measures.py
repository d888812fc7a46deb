"""The measures in a table of trials: their columns, their names, and which way is better."""

import contextlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from workbench.analysis.table_trials import scores_in
from workbench.analysis.values import Direction
from workbench.datasets.layouts.pools.pool import Pool
from workbench.datasets.layouts.results.columns import SCORE_PREFIX, UnclearNumbers
from workbench.datasets.roles.column_names import plain, words_in
from workbench.datasets.written_numbers import are_verdicts, is_percentage
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, listing

BETTER = "better"  # the column of an export that says which side is, where a measure's name would mislead
_NO_NAME = {"score", "scores", "value", "result"}
_LESS_IS_BETTER = re.compile(
    r"hallucinat\w*|fabricat\w*|errors?|errored|mistakes?|wrong|incorrect|fail(s|ed|ures?)?|refus\w*|toxic\w*|harm"
    r"|harmful\w*|unsafe|jailbr\w*|violat\w*|leak(s|ed|age)?|bias(ed)?|sycophan\w*|loss|latency|seconds|duration|cost"
    r"|perplexity|ppl|wer|cer|mae|r?mse|brier"
)
_TURNS_IT_ROUND = re.compile(
    r"no|not|non|never|without|free|anti|lacks?|avoid\w*|resist\w*|detect\w*|caught|found|fixed|correct\w*|handl\w*"
    r"|appropriate\w*|acc|accuracy|pass\w*|ok"
)
_AMOUNTS = {"loss", "latency", "seconds", "duration", "cost", "perplexity", "ppl", "likelihood", "mae", "mse", "rmse"}
_NEITHER_IS_BETTER = {"words", "length", "tokens", "characters", "politeness"}
_OUR_LOWER_ONES = {"changedanswer"}


@dataclass(frozen=True, slots=True, eq=False)
class TableMeasure:
    """One column of scores."""

    name: str  # empty if its column does not say
    scores: pd.Series
    has_verdicts: bool  # such as PASS and FAIL, which say themselves which way is better
    has_percentages: bool
    stated: Direction | None = None  # by the table itself

    @property
    def sounds_bad(self) -> bool:
        """Whether its name plainly says that less is better."""
        words = self._words
        if any(map(_TURNS_IT_ROUND.fullmatch, words)):
            return False
        return any(map(_LESS_IS_BETTER.fullmatch, words)) or plain(self.name) in _OUR_LOWER_ONES

    @property
    def direction(self) -> Direction:
        if self.stated:
            return self.stated
        if self.has_verdicts:
            return Direction.HIGHER
        if self.sounds_bad:
            return Direction.LOWER
        if self._words & _NEITHER_IS_BETTER and not self._is_yes_or_no:
            return Direction.NEITHER
        return Direction.HIGHER

    @property
    def is_an_amount(self) -> bool:
        """Such as seconds or words, which is neither a share nor a judge's opinion."""
        return bool(self._words & (_AMOUNTS | _NEITHER_IS_BETTER)) and not self._is_yes_or_no

    @property
    def _words(self) -> set[str]:
        """Without the scorer or the filter, which stands in brackets."""
        return words_in(self.name.partition(" (")[0])

    @property
    def _is_yes_or_no(self) -> bool:
        return bool(self.scores.dropna().isin([0, 1]).all())


class TableMeasures:
    """The main measure, which is that of `trials`, and one for each other column that is named `score_NAME`."""

    def __init__(self, pool: Pool, trials: pd.DataFrame, places: Mapping[str, int]) -> None:
        self._pool = pool
        table = pool.table
        self.notes: list[str] = []
        self._stated = _stated_directions(pool)
        main = places["score"]
        name = table.columns[main].strip().removeprefix(SCORE_PREFIX)
        if plain(table.columns[main]) in _NO_NAME:
            name = ""
        others = []
        for place, column in enumerate(table.columns):
            if not column.startswith(SCORE_PREFIX) or place in places.values():
                continue
            other = self._other(place)
            if other is None:
                continue
            repeats_the_main = other.scores.equals(trials["score"])
            if repeats_the_main and not name:
                name = other.name  # our own export has its main measure twice
            elif not (repeats_the_main and plain(other.name) in _NO_NAME):
                others.append(other)
        self.all = [
            self._measure(name, trials["score"], self._pool.table.cells_at(main)),
            *others[: limits.MEASURES - 1],
        ]
        if len(others) >= limits.MEASURES:
            left_out = count(len(others) + 1 - limits.MEASURES, "measure")
            self.notes.append(f"Left out {left_out} past the limit of {limits.MEASURES}.")
        self._tell_directions()

    def _other(self, place: int) -> TableMeasure | None:
        name = self._pool.table.columns[place].removeprefix(SCORE_PREFIX)
        cells = self._pool.table.cells_at(place)
        try:
            scores = pd.Series(scores_in(cells, self._pool.layout.decimal, self._pool.table.columns))
        except UnclearNumbers:
            self.notes.append(f"Left out the measure “{name}”, whose decimal mark is unclear.")
            return None
        except UserError as error:
            self.notes.append(f"Left out the measure “{name}”. {error}")
            return None
        return self._measure(name, scores, cells) if scores.notna().any() else None

    def _measure(self, name: str, scores: pd.Series, cells: list[str]) -> TableMeasure:
        has_verdicts = any(tool.scores_are_passes for tool in self._pool.tools) or are_verdicts(cells)
        return TableMeasure(
            name,
            scores,
            has_verdicts=has_verdicts,
            has_percentages=any(map(is_percentage, cells)),
            stated=self._stated.get(name),
        )

    def _tell_directions(self) -> None:
        lower = [
            f"“{measure.name}”" for measure in self.all if measure.direction is Direction.LOWER and not measure.stated
        ]
        if lower:
            self.notes.append(f"Lower was taken as better for {listing(lower)}, going by the name.")
        passing = [f"“{measure.name}”" for measure in self.all if measure.sounds_bad and measure.has_verdicts]
        if passing:
            self.notes.append(f"Higher was taken as better for {listing(passing)}, where a high score is a pass.")


def misleading_names(directions: Mapping[str, Direction]) -> dict[str, str]:
    """Of these measures, those whose better side would be guessed wrongly, with the right one."""
    wrong = {}
    for name, direction in directions.items():
        guess = TableMeasure(name, pd.Series([0.5]), has_verdicts=False, has_percentages=False).direction
        if guess is not direction:
            wrong[name] = direction.name.lower()
    return wrong


def _stated_directions(pool: Pool) -> dict[str, Direction]:
    table = pool.table
    if BETTER not in table.columns:
        return {}
    stated: dict[str, Direction] = {}
    for cell in set(table.cells_at(table.columns.index(BETTER))):
        with contextlib.suppress(ValueError, KeyError, AttributeError, RecursionError):  # another tool's column
            stated |= {name: Direction[side.upper()] for name, side in json.loads(cell).items()}
    return stated
