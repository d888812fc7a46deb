"""The one contract of every challenge, and what it is given to work on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

import pandas as pd

from workbench.analysis.claims import ChallengeResult, Claim
from workbench.analysis.evidence import Evidence
from workbench.analysis.replication import RunsCompared
from workbench.analysis.second_views.groups import ItemGroup


@dataclass(frozen=True, eq=False)
class Circumstances:
    """What bears on a claim besides the scores."""

    groups: Sequence[ItemGroup] = ()
    columns: pd.DataFrame = field(default_factory=pd.DataFrame)  # by item: the cells that may tell kinds of item apart
    splitting: Sequence[str] = ()  # those of them that do, with the likeliest to be wanted first
    passages: int = 0  # that the items come from, if they are too few to be clusters
    unused_clusters: "pd.Series | None" = None  # by item, where a stored run's figures took them for independent
    try_number: int = 1
    judging_models: Collection[str] = ()  # among the models that are compared
    steady_models: Collection[str] = ()  # whose replies are known not to depend on when they were asked
    allows_old_replies: bool = False
    raw_placeholders: Mapping[str, str] = field(default_factory=dict)  # by variant: one that stands for the item
    runs: RunsCompared | None = None  # if several are pooled
    manners: Mapping[str, str] = field(default_factory=dict)  # by variant, where a model plays the user
    partner_politeness: "pd.DataFrame | None" = None  # of its messages, with their `item`, `variant` and `model`


@dataclass(frozen=True, eq=False)
class Facts:
    """What a claim is challenged on."""

    main: Evidence
    circumstances: Circumstances
    by_grader: Claim  # what it would be without people's ratings


@dataclass(frozen=True, kw_only=True)
class Challenge(ChallengeResult):
    """One way in which a claim could be false. An instance is how the test went for one claim, with its figures.

    Of several that fail, the lowest `rank` gives the verdict. What spoils the scores ranks in the 100s, harm in the
    200s, doubt about a gain in the 300s, and what only narrows a claim in the 400s.
    """

    rank: ClassVar[int]

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        """None if it does not apply to this claim."""
        raise NotImplementedError
