"""What a model's tokens cost: the user's own price, else the listed one."""

import functools
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from workbench.providers.model import Model, Price
from workbench.providers.price_list import PriceList, price_list
from workbench.system.errors import UserError
from workbench.system.phrasing import day, listing

FREE = Price(input=0, output=0)


class Tokens(NamedTuple):
    """Of one call. A provider may leave them unsaid."""

    read: int | None
    written: int | None
    cached: int = 0  # among those read


def price_of(model: Model) -> Price | None:
    """The dearest of the coming day, for forecasts and budgets. None when unknown, which is never the same as free."""
    price = _own_price(model)
    if price is None:
        hour = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
        price = _listed(price_list(), model.model, model.preset.prices, hour)
    if price is None or not model.batch:
        return price
    return Price(input=price.input * _share(model), output=price.output * _share(model))


def cost_of(model: Model, tokens: Tokens) -> float | None:
    """Of a reply that has just come, at the price of this hour and with cached input at its lower one."""
    own = _own_price(model)
    if own == FREE:
        return 0
    if tokens.read is None or tokens.written is None or price_of(model) is None:
        return None
    if own:
        return own.of(tokens.read, tokens.written) * _share(model)
    found = _calculated(price_list(), model.model, model.preset.prices, tokens, datetime.now(UTC))
    return float(found.total_price) * _share(model)


def source_of_prices(models: Iterable[Model]) -> str:
    """A sentence with the date of the listed prices, if one of these models has such a price."""
    if any(_own_price(model) is None and price_of(model) for model in models):
        return f"Prices as listed on {day(price_list().date)}."
    return ""


def check_priced(models: Iterable[Model], budget: float | None, otherwise: str = "leave the budget out") -> None:
    if budget is not None and (unknown := [each.label for each in models if not price_of(each)]):
        raise UserError(
            f"A budget in money can't be held, because the price of {listing(unknown)} is unknown; "
            f"give the price under Models, or {otherwise}."
        )


def _own_price(model: Model) -> Price | None:
    return model.price or (FREE if model.preset.local else None)


def _share(model: Model) -> float:
    return model.preset.batch_share if model.batch else 1


@functools.lru_cache(maxsize=4096)
def _listed(prices: PriceList, name: str, provider: str, hour: datetime) -> Price | None:
    # A thousand tokens stay within the first tier of prices that rise with a prompt's length.
    tokens = Tokens(1000, 1000)
    try:
        day_ahead = [hour + timedelta(hours=ahead) for ahead in range(0, 25, 2)]
        found = max(
            (_calculated(prices, name, provider, tokens, at) for at in day_ahead), key=lambda at: at.total_price
        )
    except LookupError:
        return None
    if not found.total_price and not name.endswith(":free"):
        return None  # the data lists some models with no price
    return Price(input=float(found.input_price * 1000), output=float(found.output_price * 1000))


def _calculated(prices: PriceList, name: str, provider: str, tokens: Tokens, at: datetime) -> Any:
    from genai_prices import Usage

    cached = min(tokens.cached, tokens.read or 0)
    usage = Usage(input_tokens=tokens.read, output_tokens=tokens.written, cache_read_tokens=cached)
    return prices.snapshot.calc(usage, name, provider or None, None, at)
