"""One model's scores item by item, with what ties the items together: clusters, and families of wordings."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from workbench.analysis.stats.intervals import Scores
from workbench.analysis.values import WordingScore

Codes = NDArray[np.intp]  # numbers for things, from 0 and with no gaps
_UNNAMED = "(none)"  # a wording


class WordingPattern(enum.Enum):
    """How the wordings of the families were dealt to the items."""

    ROTATED = "t test over blocks"
    CROSSED = "t test over items and wordings"  # every item saw every wording
    OPENINGS = "t test over items and openings"  # by the offline builder, unevenly but blind to the items
    OTHER = "cautious t test over items and wordings"


@dataclass(frozen=True, slots=True)
class Family:
    """A variant's scores, with one entry for each wording that an item saw."""

    items: Codes  # their rows in the sample
    wordings: Codes
    scores: Scores

    @property
    def size(self) -> int:
        return int(self.wordings.max()) + 1


@dataclass(frozen=True, slots=True)
class PairedSample:
    """The items that have a score for each of some variants."""

    scores: Scores  # a row for each item and a column for each variant
    clusters: Codes | None  # None if no two of these items belong together
    families: dict[int, Family]  # by column
    pattern: WordingPattern
    blocks: Codes | None  # of a rotation
    items: pd.Index  # of the rows

    def __len__(self) -> int:
        return len(self.scores)


def names(trials: pd.DataFrame, column: str) -> list[str]:
    return list(trials[column].cat.categories)


def last_turns(trials: pd.DataFrame) -> pd.DataFrame:
    """The last trial of each conversation, which is the result where there is a follow-up."""
    if "turn" not in trials:
        return trials
    turns = pd.to_numeric(trials["turn"].astype(object), errors="coerce").fillna(1)
    last = turns.groupby([trials["item"], trials["variant"], trials["model"]], observed=True).transform("max")
    return trials[turns == last].assign(turn=1)


class ModelScores:
    """One model's scores, from which the sample for any set of variants is drawn."""

    def __init__(self, trials: pd.DataFrame, model: str, stock_openings: bool = False) -> None:
        self.model = model
        self._stock_openings = stock_openings
        columns = [name for name in ("item", "turn", "variant", "score", "cluster", "wording") if name in trials]
        own = trials.loc[trials["model"] == model, columns]
        self._turns = _turn_scores(own).reindex(columns=names(trials, "variant"))
        self._clusters = _clusters(own)
        self._families = _families(own)
        self._blocks = _blocks(self._families, self._clusters) if self._families and not stock_openings else None

    @property
    def table(self) -> pd.DataFrame:
        """A row for each item and a column for each variant, repeats and turns averaged; NaN for no score."""
        return _by_item(self._turns)

    @property
    def clusters(self) -> int:
        """How many there are, or 0 if every item stands alone."""
        return 0 if self._clusters is None else int(self._clusters.nunique())

    def wording_scores(self) -> list[WordingScore]:
        found = []
        for variant, rows in self._families.items():
            table = rows.groupby("wording", observed=True)["score"].agg(["count", "mean"]).dropna()
            found += [
                WordingScore(self.model, variant, str(wording), int(n), float(mean))
                for wording, n, mean in table.itertuples()
            ]
        return found

    def sample(self, variants: Sequence[str]) -> PairedSample:
        """Only turns that all have: later turns score lower, so a missing one would flatter its variant."""
        table = _by_item(self._turns[list(variants)].dropna())
        items = table.index
        clusters = None
        if self._clusters is not None and self._clusters[items].duplicated().any():
            clusters = _codes(self._clusters[items])
        asked = {place: self._families[name] for place, name in enumerate(variants) if name in self._families}
        families = {place: _family(rows, items) for place, rows in asked.items()} if len(items) else {}
        if self._blocks is not None and families:
            return PairedSample(
                _numbers(table), clusters, families, WordingPattern.ROTATED, _codes(self._blocks[items]), items
            )
        if self._stock_openings:
            return PairedSample(_numbers(table), clusters, families, WordingPattern.OPENINGS, None, items)
        is_crossed = all(len(rows) == rows["item"].nunique() * rows["wording"].nunique() for rows in asked.values())
        pattern = WordingPattern.CROSSED if is_crossed else WordingPattern.OTHER
        return PairedSample(_numbers(table), clusters, families, pattern, None, items)


def _turn_scores(trials: pd.DataFrame) -> pd.DataFrame:
    """A row for each turn of each item, and a column for each variant."""
    has_turns = "turn" in trials and trials["turn"].nunique() > 1
    keys = ["item", "turn", "variant"] if has_turns else ["item", "variant"]
    scored = trials.loc[trials["score"].notna(), [*keys, "score"]]
    return scored.groupby(keys, observed=True, dropna=False)["score"].mean().unstack("variant")


def _by_item(turns: pd.DataFrame) -> pd.DataFrame:
    return turns.groupby(level="item").mean() if turns.index.nlevels > 1 else turns


def _numbers(table: pd.DataFrame) -> Scores:
    return table.to_numpy(dtype=float).round(12)  # so that equal means are equal whatever the order of summing


def _codes(values: "pd.Series[int]") -> Codes:
    return pd.factorize(values)[0]


def _clusters(trials: pd.DataFrame) -> "pd.Series[int] | None":
    """A number for each item. An item that names no cluster is one by itself."""
    if "cluster" not in trials:
        return None
    named = trials.groupby("item")["cluster"].first()
    codes = pd.factorize(named)[0]
    alone = codes < 0
    codes[alone] = len(codes) + np.arange(alone.sum())
    clusters = pd.Series(codes, named.index)
    return clusters if clusters.duplicated().any() else None


def _families(trials: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each variant with several wordings: the item, the wording and their mean score, which may be NaN."""
    if "wording" not in trials:
        return {}
    wordings = trials["wording"].astype("category")
    if _UNNAMED not in wordings.cat.categories:
        wordings = wordings.cat.add_categories([_UNNAMED])
    worded = trials.assign(wording=wordings.fillna(_UNNAMED))
    means = worded.groupby(["variant", "item", "wording"], observed=True)["score"].mean().reset_index()
    by_variant = means.groupby("variant", observed=True)
    return {str(variant): rows for variant, rows in by_variant if rows["wording"].nunique() > 1}


def _family(rows: pd.DataFrame, items: pd.Index) -> Family:
    scored = rows[rows["item"].isin(items) & rows["score"].notna()]
    return Family(
        items.get_indexer(pd.Index(scored["item"])), _codes(scored["wording"]), scored["score"].to_numpy(float)
    )


def _blocks(families: dict[str, pd.DataFrame], clusters: "pd.Series[int] | None") -> "pd.Series[int] | None":
    """Items that share a wording or a cluster are one block. None if that leaves too few for a rotation."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ties = [(rows["item"].to_numpy(), _codes(rows["wording"])) for rows in families.values()]
    if clusters is not None:
        ties.append((clusters.index.to_numpy(), _codes(clusters)))
    starts, items = pd.factorize(np.concatenate([tied for tied, _ in ties]))
    nodes = len(items)
    ends = []
    for _, knots in ties:
        ends.append(nodes + knots)
        nodes += int(knots.max()) + 1
    graph = coo_array((np.ones(len(starts)), (starts, np.concatenate(ends))), shape=(nodes, nodes))
    found, labels = connected_components(graph, directed=False)
    smallest = min(rows["wording"].nunique() for rows in families.values())
    return pd.Series(labels[: len(items)], items) if found >= smallest else None
