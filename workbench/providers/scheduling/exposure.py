"""What one model's next call could cost, going by its price and by the bills of its calls so far."""

import sys

from workbench.chat import Reply
from workbench.providers.catalog.model import Model, Price
from workbench.providers.catalog.prices import FREE, price_of
from workbench.providers.scheduling.traffic import NO_KEY, Call

# Some providers bill reasoning on top of the token limit. We allow for so many tokens of it in each call.
TOKENS_BEYOND_THE_LIMIT = 32_768
_CALLS_ADDED_BY_A_REPLY = 3
_DEAREST_TILE = 5667  # tokens, as gpt-4o-mini bills one. It holds until a probe has shown what this model bills
_USUAL_TILE = 1400  # at most, where a token stands for 14 pixels by 14


class Exposure:
    """A paid model starts with one call, and each reply lets a few more go at once."""

    def __init__(self, model: Model) -> None:
        self.price = price_of(model.batched(False))
        self._is_vouched_for = model.preset.keeps_to_limit and model.preset.owns(model.address)
        self._replies = 0
        self._tokens_a_tile = _DEAREST_TILE
        self._dearest_overrun = 0.0  # of the calls that cost more than their worst case

    @property
    def calls_at_once(self) -> int:
        if self.price is None or self.price == FREE:
            return sys.maxsize
        return 1 + _CALLS_ADDED_BY_A_REPLY * self._replies

    def worst_case(self, call: Call, price: Price | None) -> float:
        """For a call that has its token limit."""
        read = call.size + call.tiles * self._tokens_a_tile
        return max(price.of(read, call.limit) if price else 0, self._dearest_overrun)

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

    def note_reply(self, call: Call, reply: Reply) -> None:
        self._replies += 1
        if reply.cost and reply.cost > call.reserved:
            self._dearest_overrun = max(self._dearest_overrun, reply.cost)
        if call.tiles and call.cache_key == NO_KEY and reply.input_tokens:  # a probe's picture is one tile
            self._tokens_a_tile = max(_USUAL_TILE, reply.input_tokens)
