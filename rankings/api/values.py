"""What every answer is made of."""

import math

from pydantic import BaseModel, ConfigDict

from rankings.publishing.export import DECIMALS


class Shape(BaseModel):
    # Not Ninja's `Schema`, which wraps every object to look up each field in Python, and is far slower.
    model_config = ConfigDict(from_attributes=True)


def known(value: float) -> float | None:
    """JSON has no NaN."""
    return None if math.isnan(value) else round(value, DECIMALS)
