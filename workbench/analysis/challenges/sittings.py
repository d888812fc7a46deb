"""The variants must have been asked alike: at one sitting, of one model, and with the item in the prompt."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Claim, Verdict

_APART_SECONDS = 86_400
_MANY = 0.1  # of the items


@dataclass(frozen=True, slots=True)
class Sitting:
    """When one variant's replies came, and from what."""

    variant: str
    time: float | None
    served: str | None


@dataclass(frozen=True, kw_only=True)
class OneSitting(Challenge):
    """A model can change behind its name, so old replies beside new ones may show that and not the wording."""

    name = "one_sitting"
    rank = 110

    sittings: tuple[Sitting, ...] = ()  # two that differ, the older first
    is_allowed: bool = False  # the user asked for old replies, so the headline only names the dates

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        circumstances = facts.circumstances
        trials = facts.main.of_model(claim.model)
        columns = [name for name in ("answered", "reused", "served_model") if name in trials]
        if facts.main.analysis.setting.across_models or not any(trials[name].notna().any() for name in columns):
            return None
        asked = [name for name in claim.variants if name not in facts.main.analysis.setting.recorded]
        trials = trials.loc[trials["variant"].isin(asked) & trials["score"].notna(), ["item", "variant", *columns]]
        if trials.empty or (len(asked) < 2 and len(asked) < len(claim.variants)):
            return None
        other_model = _on_many_items(trials, _by_other_models(trials))
        items_apart = other_model
        if not other_model and claim.model not in circumstances.steady_models:
            items_apart = _on_many_items(trials, _at_other_times(trials))
        apart = trials["item"].isin(items_apart)
        if not apart.any():
            return cls(held=True)
        sittings = [_sitting(str(name), own) for name, own in trials[apart].groupby("variant", observed=True)]
        sittings.sort(key=lambda sitting: (sitting.time or 0, sitting.served or ""))
        is_allowed = circumstances.allows_old_replies and not other_model
        return cls(held=False, sittings=(sittings[0], sittings[-1]), is_allowed=is_allowed)

    @property
    def leaves(self) -> Verdict | None:
        return None if self.is_allowed else super().leaves


def _on_many_items(trials: pd.DataFrame, items: list[int]) -> list[int]:
    return items if len(items) > _MANY * trials["item"].nunique() else []


def _by_other_models(trials: pd.DataFrame) -> list[int]:
    """Where a provider spreads its calls over several versions, all variants get their share of each."""
    if "served_model" not in trials or trials["served_model"].nunique() < 2:
        return []
    shares = pd.crosstab(trials["variant"], trials["served_model"], normalize="index")
    if (shares.max() - shares.min()).max() < 0.5:
        return []
    versions = trials.groupby("item")["served_model"].nunique()
    return list(versions.index[versions > 1])


def _at_other_times(trials: pd.DataFrame) -> list[int]:
    """A run that was resumed, or tried its failures again, reused nothing and is one sitting."""
    if "answered" not in trials or ("reused" in trials and not trials["reused"].any()):
        return []
    times = trials.groupby("item")["answered"]
    apart = times.max() - times.min() > _APART_SECONDS
    if "reused" in trials:
        shares = trials.groupby(["item", "variant"], observed=True)["reused"].mean().groupby(level="item")
        apart |= shares.max() > shares.min()
    return list(apart.index[apart])


def _sitting(variant: str, trials: pd.DataFrame) -> Sitting:
    times = trials["answered"].dropna() if "answered" in trials else pd.Series()
    served = trials["served_model"].dropna() if "served_model" in trials else pd.Series()
    return Sitting(variant, float(times.median()) if len(times) else None, served.mode()[0] if len(served) else None)


@dataclass(frozen=True, kw_only=True)
class RawPlaceholder(Challenge):
    """A variant that sent a placeholder where the item belongs was not asked the same thing as the others."""

    name = "placeholders"
    rank = 120

    variant: str
    placeholder: str

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        for variant, placeholder in facts.circumstances.raw_placeholders.items():
            if variant in claim.variants:
                return cls(held=False, variant=variant, placeholder=placeholder)
        return None
