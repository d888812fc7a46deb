"""What a model's tokens cost, from the prices bundled with genai-prices."""

import functools
from collections.abc import Iterable

from workbench.providers.model import Model, Price
from workbench.system.errors import UserError
from workbench.system.phrasing import listing

FREE = Price(input=0, output=0)


def price_of(model: Model) -> Price | None:
    """None when unknown, which is never the same as free."""
    if model.price:
        return model.price
    return FREE if model.preset.local else _bundled(model.model, model.preset.prices)


def check_priced(models: Iterable[Model], budget: float | None, otherwise: str = "leave the budget out") -> None:
    if budget is not None and (unknown := [each.label for each in models if not price_of(each)]):
        raise UserError(
            f"A budget in money can't be held, because the price of {listing(unknown)} is unknown; "
            f"give the price under Models, or {otherwise}."
        )


@functools.cache
def _bundled(name: str, provider: str) -> Price | None:
    from genai_prices import Usage, calc_price

    try:
        # A thousand tokens stay within the first tier of prices that rise with a prompt's length.
        found = calc_price(Usage(input_tokens=1000, output_tokens=1000), name, provider_id=provider or None)
    except LookupError:
        return None
    if not found.total_price and not name.endswith(":free"):
        return None  # the data lists some models with no price
    return Price(input=float(found.input_price * 1000), output=float(found.output_price * 1000))
