"""The one forecast of calls, cost and time. Whatever will call a model describes its loads, and asks here."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.providers import Model, price_of
from workbench.providers.catalog.prices import source_of_prices
from workbench.store.runs.usage import Usage
from workbench.system.text.phrases import count, duration, listing, money

# Guesses that stand until some replies are in.
_REASONING_TOKENS = 1000
SHORT_REPLY_TOKENS = 30
_TOKENS_A_SECOND = 50
_SECONDS_TO_START = 0.8
_REMOTE_CALLS_AT_ONCE = 16
_LOCAL_CALLS_AT_ONCE = 2
_MOST_BYTES_A_TOKEN = 5  # English has about four, and the ledger takes every byte for a token
_SMALL_CHANGE = 0.001  # dollars
_LONGEST_PROMPT = 8  # times the mean


@dataclass(frozen=True, slots=True)
class Load:
    """Some calls to one model, with a guess at the tokens that each reads and writes."""

    model: Model
    calls: int
    read: float
    written: float
    measured: Usage | None = None  # it takes the place of the guess
    read_in_doubt: float = 0  # of the tokens that it reads, those that short replies would not have


@dataclass(frozen=True, slots=True)
class Estimate:
    """The calls, money and time that some work is expected to take."""

    calls: int
    cost: float  # of the models whose price is known
    most_cost: float  # if every reply ran to its token limit
    unpriced: list[str]
    seconds: float
    measured: bool
    is_batched: bool = False
    price_source: str = ""
    reserve: float = 0  # what a budget must have to spare, since each call is set aside at its worst
    least_cost: float = 0  # if the replies whose length is only guessed are short

    @property
    def time(self) -> str:
        return "Within a day" if self.is_batched else f"About {duration(self.seconds)}"

    @property
    def price(self) -> str:
        if self.unpriced:
            return f"{money(self.cost)} + unknown" if self.cost else "Unknown"
        return money(self.cost) if self.most_cost else "Free"

    @property
    def likely_price(self) -> str:
        """A range, while most of the price is a guess at how long the replies will be."""
        if self.unpriced or not _SMALL_CHANGE < self.least_cost < self.cost / 2:
            return self.price
        return f"{money(self.least_cost)} to {self.price}"

    @property
    def price_note(self) -> str:
        if self.unpriced:
            return f"No price is known for {listing(self.unpriced)}. You can give one under Models."
        if self.most_cost:
            return f"{money(self.most_cost)} if every reply ran to its limit. {self.price_source}".rstrip()
        return "Runs on your own hardware." if self.calls else "Nothing needs to be asked."

    @property
    def in_words(self) -> str:
        """The calls and their price, for the middle of a sentence."""
        calls = count(self.calls, "call")
        if self.unpriced:
            return f"{calls}, at an unknown price"
        return f"{calls}, for about {money(self.cost)}" if self.most_cost else f"{calls}, at no cost"


def estimate(loads: Sequence[Load]) -> Estimate:
    loads = [load for load in loads if load.calls]
    cost = 0.0
    least_cost = 0.0
    most_cost = 0.0
    seconds = 0.0
    unpriced = []
    for load in loads:
        model = load.model
        read, written, each_call = _one_call(load)
        seconds = max(seconds, load.calls * _pace(model, each_call, read))
        price = price_of(model)
        if price:
            each_cost = max(price.of(read, written), _billed(load))
            cost += load.calls * each_cost
            if_short = price.of(read - load.read_in_doubt, min(written, SHORT_REPLY_TOKENS))
            least_cost += load.calls * (each_cost if load.measured and load.measured.written else if_short)
            most_cost += load.calls * max(price.of(read, model.token_limit), each_cost)
        elif model.label not in unpriced:
            unpriced.append(model.label)
    calls = sum(load.calls for load in loads)
    models = [load.model for load in loads]
    is_measured = all(load.measured for load in loads)
    is_batched = any(model.batch for model in models)
    return Estimate(
        calls=calls,
        cost=cost,
        most_cost=most_cost,
        unpriced=unpriced,
        seconds=seconds,
        measured=is_measured,
        is_batched=is_batched,
        price_source=source_of_prices(models),
        reserve=sum(_reserve(load) for load in loads),
        least_cost=least_cost,
    )


def one_after_another(parts: Sequence[Estimate]) -> Estimate:
    return Estimate(
        sum(part.calls for part in parts),
        sum(part.cost for part in parts),
        sum(part.most_cost for part in parts),
        list(dict.fromkeys(name for part in parts for name in part.unpriced)),
        sum(part.seconds for part in parts),
        all(part.measured for part in parts),
        price_source=max((part.price_source for part in parts), key=len),
        reserve=sum(part.reserve for part in parts),
        least_cost=sum(part.least_cost for part in parts),
    )


def _reserve(load: Load) -> float:
    """A batch needs the worst case of all its calls at once. Other calls take turns, so the longest must fit."""
    model = load.model
    price = price_of(model.batched(False))
    if price is None:
        return 0
    size = _MOST_BYTES_A_TOKEN * max(load.read, _one_call(load)[0])
    reserve = price.of(size * min(load.calls, _LONGEST_PROMPT), model.token_limit)
    if model.batch:
        reserve += load.calls * model.preset.batch_share * price.of(size, model.token_limit)
    return reserve


def _one_call(load: Load) -> tuple[float, float, float]:
    """The tokens that it reads and writes, and its seconds."""
    guess = max(load.written, _REASONING_TOKENS) if load.model.reasons else load.written
    written = min(load.model.token_limit, guess)
    if load.measured is None:
        return load.read, written, _SECONDS_TO_START + written / _TOKENS_A_SECOND
    return load.measured.read or load.read, load.measured.written or written, load.measured.seconds


def _billed(load: Load) -> float:
    """For one call so far, which may be more than its tokens at the listed price. A batch has a price of its own."""
    if load.measured is None or load.model.batch:
        return 0
    return load.measured.cost or 0


def _pace(model: Model, seconds: float, tokens: float) -> float:
    """Seconds from one reply to the next."""
    at_once = model.concurrency or (_LOCAL_CALLS_AT_ONCE if model.local else _REMOTE_CALLS_AT_ONCE)
    by_requests = 60 / model.requests_per_minute if model.requests_per_minute else 0
    by_tokens = 60 * (tokens + model.token_limit) / model.tokens_per_minute if model.tokens_per_minute else 0
    return max(seconds / at_once, by_requests, by_tokens)
