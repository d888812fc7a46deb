"""Numbers as they are written, so that rounding never turns something into nothing, or nearly all into all."""

_NOISE = 1e-9  # what floating-point arithmetic leaves of an exact zero


def digits(number: float, decimals: int, *, grouped: bool = False) -> str:
    """With more decimals where these would show a number as zero that is none."""
    size = abs(number) if abs(number) > _NOISE else 0.0
    text = f"{size:{',' if grouped else ''}.{_decimals_to_show(size, decimals)}f}"
    return f"−{text}" if size and number < 0 else text


def percent(share: float, decimals: int = 0) -> str:
    """Only none is 0%, and only all is 100%."""
    return f"{digits(100 * share, _decimals_to_show(abs(100 - 100 * share), decimals))}%"


def _decimals_to_show(size: float, decimals: int) -> int:
    while size > _NOISE and not round(size, decimals):
        decimals += 1
    return decimals
