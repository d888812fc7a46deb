"""What one model's next call could cost, going by its price and by the bills of its calls so far."""

import sys

from workbench.providers.catalog.model import Model, Price
from workbench.providers.catalog.prices import FREE, price_of

# Some providers bill reasoning on top of the token limit. We allow for so many tokens of it in each call.
TOKENS_BEYOND_THE_LIMIT = 32_768
_CALLS_ADDED_BY_A_REPLY = 3


class Exposure:
    """A paid model starts with one call, and each reply lets a few more go at once."""

    def __init__(self, model: Model) -> None:
        self.price = price_of(model.batched(False))
        self._is_vouched_for = model.preset.keeps_to_limit and model.preset.owns(model.address)
        self._replies = 0
        self._dearest_overrun = 0.0  # of the calls that cost more than their worst case

    @property
    def calls_at_once(self) -> int:
        if self.price is None or self.price == FREE:
            return sys.maxsize
        return 1 + _CALLS_ADDED_BY_A_REPLY * self._replies

    def worst_case(self, size: int, limit: int, price: Price | None) -> float:
        """For a call of `size` bytes whose reply may have `limit` tokens."""
        return max(price.of(size, limit) if price else 0, self._dearest_overrun)

    @property
    def margin(self) -> float:
        """What a call could cost beyond its worst case."""
        if self.price is None or (self._is_vouched_for and not self._dearest_overrun):
            return 0
        return max(self.price.of(0, TOKENS_BEYOND_THE_LIMIT), self._dearest_overrun)

    @property
    def proven_margin(self) -> float:
        """The margin, once a bill has shown that it is needed. It counts for calls whose cost is never told."""
        return self.margin if self._dearest_overrun else 0

    def note_reply(self, cost: float | None, worst: float) -> None:
        self._replies += 1
        if cost and cost > worst:
            self._dearest_overrun = max(self._dearest_overrun, cost)
