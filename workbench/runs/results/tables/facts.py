"""What the further columns of a table of trials tell: groups of items, clusters, and facts about each reply."""

from collections.abc import Mapping
from functools import cached_property

import pandas as pd

from workbench.analysis.item_parts import splitting_columns
from workbench.analysis.second_views.groups import ItemGroup, groups_in
from workbench.datasets import Table
from workbench.datasets.layouts.results.columns import BY_PREFIX, SCORE_PREFIX
from workbench.datasets.roles.column_names import USUAL, names_a_cluster, plain
from workbench.experiments.plan.clusters import FEWEST_CLUSTERS, Ties, hash_of_cell
from workbench.system.errors import UserError
from workbench.system.text.phrases import listing

_REPLY = ("response", "reply", "output", "completion")
_LENGTH = ("replywords", "words", "outputtokens", "length")
_PROMPT = ("prompt", *USUAL["question"])
_OF_A_TRIAL = {"finish", "reused", "corrected", "reading", "parsed", "scorer", "failure", "judgment", "answered"}
_OF_A_CHAT = {
    "toolcalls",
    "history",
    "pictures",
    "attachment",
    "tools",
    "recorded",
    "recordedreply",
    "recordedtoolcalls",
}


class TableFacts:
    """`trials` are the table's, row for row, and `places` are those of the columns that they were made from."""

    def __init__(self, table: Table, trials: pd.DataFrame, places: Mapping[str, int]) -> None:
        self._table = table
        self._trials = trials
        self._group = places.get("group")
        self._further = {
            plain(column): place
            for place, column in reversed(list(enumerate(table.columns)))
            if place not in places.values()
        }
        self.shared_columns: list[str] = []
        self.passages = 0

    def of_replies(self) -> dict[str, pd.Series]:
        """Under the names that a run's trials have them, as far as the table has them."""
        facts = {}
        for name in ("finish", "target", "parsed"):
            if (cells := self._column(name)) is not None:
                facts[name] = cells.mask(cells == "")
        for name in ("reused", "corrected"):
            if (cells := self._column(name)) is not None:
                facts[name] = cells.str.casefold().isin(["true", "1"])
        if (cells := self._column("reading")) is not None:
            facts |= {"unsure": cells == "unsure", "read_by_a_model": cells == "model", "declined": cells == "refusal"}
        if (cells := self._column("answered")) is not None:
            times = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
            facts["answered"] = (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
        if (cells := self._column(*_REPLY)) is not None:
            facts["reply_words"] = cells.map(lambda reply: len(reply.split()))
            if (calls := self._column("toolcalls")) is not None:
                only_calls = (facts["reply_words"] == 0) & ~calls.isin(["", "[]"])
                facts["reply_words"] = facts["reply_words"].mask(only_calls)
        elif (cells := self._column(*_LENGTH)) is not None:
            facts["reply_words"] = pd.to_numeric(cells, errors="coerce").clip(lower=0)
        facts = {name: values for name, values in facts.items() if values.notna().any()}
        if "parsed" not in facts:
            facts.pop("target", None)  # a right answer tells nothing without the answer that was given
        return facts

    def recorded(self) -> list[str]:
        """The variants that an export of ours marks as a log's own replies."""
        cells = self._column("recorded")
        if cells is None or self._column("judgment") is None:
            return []
        return list(self._trials.loc[cells.str.casefold().isin(["true", "1"]), "variant"].unique())

    def was_judged(self) -> bool | None:
        """None unless it is an export of ours, which says so."""
        judgments = self._column("judgment")
        return None if judgments is None else bool((judgments != "").any())

    @cached_property
    def columns(self) -> pd.DataFrame:
        """By item: the cells of the columns that are the same in all of an item's rows."""
        further = [place for name, place in self._further.items() if name not in _OF_A_TRIAL | _OF_A_CHAT]
        further = [place for place in further if not self._table.columns[place].startswith(SCORE_PREFIX)]
        places = [] if self._group is None else [self._group]
        places += [place for place in sorted(further) if self._is_of_the_item(place)]
        cells = {self._table.columns[place]: self._by_item(place) for place in places}
        return pd.DataFrame(cells, dtype=object)

    def groups(self) -> list[ItemGroup]:
        columns = list(self.columns.columns)
        return groups_in(self.columns, of_any_size=[*columns[: self._group is not None], "target"])

    def splitting_columns(self, by: str | None = None) -> list[str]:
        group = None if self._group is None else self._table.columns[self._group]
        return splitting_columns(self.columns, [by, group])

    def planned_cells(self, name: str) -> pd.Series:
        """By item, those of the column that is planned to change the effect. An export of ours gives it a prefix."""
        spellings = [plain(column) for column in self._table.columns]
        places = [spellings.index(spelt) for spelt in (plain(BY_PREFIX + name), plain(name)) if spelt in spellings]
        if name in self._table.columns:
            places.insert(len(places) - 1, self._table.columns.index(name))
        if not places:
            fitting = listing((f"“{column}”" for column in self.splitting_columns()[:20]), "or")
            raise UserError(f"The table has no column “{name}”." + (f" Choose {fitting}." if fitting else ""))
        if not self._is_of_the_item(places[0]):
            raise UserError(f"“{name}” differs between the rows of one item. Choose a column that describes the item.")
        return self._by_item(places[0])

    def _by_item(self, place: int) -> pd.Series:
        firsts = self._trials["item"].drop_duplicates()
        return pd.Series([self._table.rows[row][place] for row in firsts.index], firsts.to_numpy())

    def clusters(self, baseline: str) -> pd.Series | None:
        """For each trial, by the baseline's prompt and by columns that are named like a passage. None if none ties."""
        items = self._trials.loc[self._trials["variant"] == baseline, "item"].drop_duplicates()
        ties = Ties(len(items))
        for name, place in self._further.items():
            column = self._table.columns[place]
            is_passage = names_a_cluster(column) and self._is_of_the_item(place)
            if is_passage or self._is_whole_input(name):
                hashes = [hash_of_cell(self._table.rows[row][place]) for row in items.index]
                if ties.join_if_enough(hashes):
                    self.shared_columns.append(column)
                elif is_passage and 1 < len(set(hashes) - {0}) < min(FEWEST_CLUSTERS, ties.clusters):
                    self.passages = len(set(hashes) - {0})
        if not self.shared_columns:
            return None
        return self._trials["item"].map({item: ties.first(place) for place, item in enumerate(items)})

    def _is_whole_input(self, name: str) -> bool:
        """Beside a passage, one question may be asked of many."""
        has_passage = any(names_a_cluster(self._table.columns[place]) for place in self._further.values())
        for enclosed in map(self._column, ("history", "pictures")):
            if name in _PROMPT and enclosed is not None and (enclosed != "").any():
                return False  # many conversations end in the same few words
        return name == "prompt" or (name in _PROMPT and not has_passage)

    def _is_of_the_item(self, place: int) -> bool:
        seen: dict[int, str] = {}
        pairs = zip(self._trials["item"].tolist(), self._table.rows, strict=True)
        return all(seen.setdefault(item, row[place]) == row[place] for item, row in pairs)

    def _column(self, *names: str) -> pd.Series | None:
        place = next((self._further[name] for name in names if name in self._further), None)
        return None if place is None else pd.Series(self._table.cells_at(place))
