"""What a model's tokens cost: the user's own price, else the listed one."""

import functools
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from workbench.providers.catalog.model import Model, Price
from workbench.providers.catalog.price_list import PriceList, price_list
from workbench.system.errors import UserError
from workbench.system.text import phrases

FREE = Price(input=0, output=0)


class Tokens(NamedTuple):
    """Of one call. A provider may leave them unsaid."""

    read: int | None
    written: int | None
    cached: int = 0  # among those read
    newly_cached: int = 0  # among those read: written to the provider's cache, which may cost more


class _Listing(NamedTuple):
    """What a price is looked up by. It belongs to the host, since hosts charge differently for one model."""

    prices: PriceList
    host: str  # its id in the list
    name: str
    batch_share: float | None  # of the usual price, if the call is in a batch and the list has no price for that


def price_of(model: Model) -> Price | None:
    """The dearest of the coming day, for forecasts and budgets. None when unknown, which is never the same as free."""
    own = _own_price(model)
    if own:
        return Price(input=own.input * _share(model), output=own.output * _share(model)) if model.batch else own
    listing = _listing_of(model)
    hour = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    return listing and _dearest(listing, hour)


def cost_of(model: Model, tokens: Tokens) -> float | None:
    """Of a reply that has just come, at the price of this hour and with cached input at its own."""
    own = _own_price(model)
    if own == FREE:
        return 0
    if tokens.read is None or tokens.written is None or price_of(model) is None:
        return None
    if own:
        return own.of(tokens.read, tokens.written) * _share(model)
    listing = _listing_of(model)
    return listing and _bill(listing, tokens, datetime.now(UTC)).total


def is_paid(model: Model) -> bool:
    """Whether it has a known price that is not nothing."""
    return price_of(model) not in (None, FREE)


def source_of_prices(models: Iterable[Model]) -> str:
    """A sentence with the date of the listed prices, if one of these models has such a price."""
    if any(_own_price(model) is None and price_of(model) for model in models):
        return f"Prices as listed on {phrases.day(price_list().date)}."
    return ""


def check_priced(models: Iterable[Model], budget: float | None, otherwise: str = "leave the budget out") -> None:
    if budget is None:
        return
    unknown = [model.label for model in models if not price_of(model)]
    if unknown:
        raise UserError(
            f"A budget in money can't be held, because the price of {phrases.listing(unknown)} is unknown; "
            f"give the price under Models, or {otherwise}."
        )


def _own_price(model: Model) -> Price | None:
    return model.price or (FREE if model.is_on_own_hardware else None)


def _share(model: Model) -> float:
    return model.preset.batch_share if model.batch else 1


def _listing_of(model: Model) -> _Listing | None:
    """A provider's name counts only at its own address, or at one nearby that passes calls on to it."""
    prices = price_list()
    host = _host_at(prices, model.address)
    if host is None and (model.local or model.preset.owns(model.address)):
        host = model.preset.prices
    if not host:
        return None
    return _Listing(prices, host, model.model, _share(model) if model.batch else None)


@functools.lru_cache(maxsize=256)
def _host_at(prices: PriceList, address: str) -> str | None:
    try:
        return str(prices.snapshot.find_provider(None, None, address).id)
    except LookupError:
        return None


@functools.lru_cache(maxsize=4096)
def _dearest(listing: _Listing, hour: datetime) -> Price | None:
    tokens = Tokens(1000, 1000)  # within the first tier of prices that rise with a prompt's length
    try:
        bills = [_bill(listing, tokens, hour + timedelta(hours=ahead)) for ahead in range(0, 25, 2)]
    except LookupError:
        return None
    dearest = max(bills, key=lambda bill: bill.total)
    if not dearest.total and not listing.name.endswith(":free"):
        return None  # the data lists some models with no price
    return Price(input=round(dearest.input * 1000, 9), output=round(dearest.output * 1000, 9))


class _Bill(NamedTuple):
    input: float
    output: float
    total: float


def _bill(listing: _Listing, tokens: Tokens, at: datetime) -> _Bill:
    from genai_prices import Usage

    cached = min(tokens.cached, tokens.read or 0)
    usage = Usage(
        input_tokens=tokens.read,
        output_tokens=tokens.written,
        cache_read_tokens=cached,
        cache_write_tokens=min(tokens.newly_cached, (tokens.read or 0) - cached),
    )
    calculate = functools.partial(listing.prices.snapshot.calc, usage, listing.name, listing.host, None, at)
    found = calculate()
    share = 1.0
    if listing.batch_share:
        batched = calculate({"processing": "batch"})
        share = listing.batch_share if batched.model_price == found.model_price else 1
        found = batched
    return _Bill(float(found.input_price) * share, float(found.output_price) * share, float(found.total_price) * share)
