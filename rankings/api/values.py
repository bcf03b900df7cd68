import math

from rankings.publishing.export import DECIMALS


def known(value: float) -> float | None:
    """JSON has no NaN."""
    return None if math.isnan(value) else round(value, DECIMALS)
