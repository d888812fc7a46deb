"""The budget that the window proposes for paid work, from its forecast."""

import math
from collections.abc import Sequence

from workbench.experiments.costs.estimates import Estimate
from workbench.providers import Model, price_of
from workbench.providers.catalog.prices import FREE
from workbench.providers.scheduling.exposure import Exposure
from workbench.system.records import Strict

_TIMES_THE_FORECAST = 2
_LEAST_DOLLARS = 0.1  # a small forecast is easily wrong by more than twice
_CALLS_AT_ONCE = 8  # that the least budget should allow, where each could be billed beyond its limit
_HIGHEST_LEAST_DOLLARS = 1.0
_SPARE_CALLS = 20  # for probes and retries, which doubling a few calls would not cover
_ROUND_TENTHS = (10, 15, 20, 25, 30, 40, 50, 60, 80, 100)


class Budget(Strict):
    """A ceiling in US dollars and one in calls. None is no ceiling."""

    dollars: float | None = None
    calls: int | None = None

    def filled_from(self, other: "Budget") -> "Budget":
        """With the other's ceiling wherever this has none."""
        dollars = other.dollars if self.dollars is None else self.dollars
        calls = other.calls if self.calls is None else self.calls
        return Budget(dollars=dollars, calls=calls)

    def without(self, other: "Budget") -> "Budget":
        """With no ceiling wherever the other has one."""
        dollars = self.dollars if other.dollars is None else None
        calls = self.calls if other.calls is None else None
        return Budget(dollars=dollars, calls=calls)


def proposed_budget(estimate: Estimate, models: Sequence[Model], *, spent: float = 0, calls_made: int = 0) -> Budget:
    """A round figure near twice the forecast, under which a normal job never pauses.

    `models` are all that may be called, also those for which no call is forecast. If one has no known price, the
    ceiling is on calls. `spent` and `calls_made` are those of a job that is to go on.
    """
    prices = [price_of(model) for model in models]
    if None in prices:
        calls = calls_made + _TIMES_THE_FORECAST * estimate.calls + _SPARE_CALLS
        return Budget(calls=round(_rounded_up(calls)))
    if all(price == FREE for price in prices):
        return Budget()
    margins = _CALLS_AT_ONCE * max(Exposure(model).margin for model in models)
    least = max(_LEAST_DOLLARS, min(margins, _HIGHEST_LEAST_DOLLARS))
    needed = _TIMES_THE_FORECAST * estimate.cost + estimate.reserve
    return Budget(dollars=_rounded_up(spent + max(needed, least)))


def _rounded_up(number: float) -> float:
    tenth = 10.0 ** (math.floor(math.log10(number)) - 1)
    figures = [round(tenths * tenth, 6) for tenths in _ROUND_TENTHS]
    return min(figure for figure in figures if figure >= round(number, 6))
