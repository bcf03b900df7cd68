"""What ratings and divisions are called."""

from rankings.engine.method import Column
from rankings.engine.methods import METHODS
from rankings.engine.sports import Sport

LONGEST_BARE_DIVISION = 3


def division_label(name: str) -> str:
    """A bare "I" or "3A" says little by itself."""
    return f"Division {name}" if 0 < len(name) <= LONGEST_BARE_DIVISION else name


def rating_label(column: Column) -> str:
    """A name for the rating that stands without its table."""
    return METHODS[column.key].label if column.key in METHODS and METHODS[column.key].predicts else column.label


def meaning(column: Column, sport: Sport) -> str:
    """In the sport's own unit."""
    return column.meaning.replace("points", sport.unit) if column.needs_points else column.meaning
