"""Which column holds what, worked out from a table's header and, where that is vague, from its cells."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import filterfalse

from rankings.formats.cells import CACHED_CELLS, SPLIT_SEASON, YES_OR_NO, has_digit, is_blank, keyword
from rankings.formats.results import SCORES, overtime_mark
from rankings.formats.rows import Row, column, first_columns
from rankings.formats.words import COLUMNS, OUTCOMES, SITES, STAGES

Layout = dict[str, int]

# The ways to name a game's two teams, the most telling first. A log may leave its own team unsaid.
SIDES = ("home", "away"), ("winner", "loser"), ("team", "opponent")
# More meetings than this in a day means that the column counts something else.
MOST_MEETINGS = 9
OWN_EXPORT = {"neutral", "overtimes", "stage", "game"}
NAME_OR_SCORE = {"tm", "opp", "home", "away", "visitor"}


@lru_cache(CACHED_CELLS)
def role_of(heading: str) -> str:
    return COLUMNS.get(keyword(heading)) or COLUMNS.get(keyword(re.sub(r"[(（].*[)）]", "", heading[:100])), "")


def sides_of(roles: Sequence[str] | Layout) -> tuple[str, str] | None:
    return next((pair for pair in SIDES if pair[1] in roles and (pair[0] in roles or pair[0] == "team")), None)


def is_header(cells: Sequence[str]) -> bool:
    roles = list(map(role_of, cells))
    return ("date" in roles or "weekday" in roles) and sides_of(roles) is not None


def recognise(header: Sequence[str], rows: Sequence[Row]) -> Layout | None:
    """None if the table seems to have scores that the header does not place."""
    columns = [list(filterfalse(is_blank, column(rows, index))) for index in range(len(header))]
    roles = [_confirm(role_of(heading), heading, cells) for heading, cells in zip(header, columns, strict=True)]
    layout = first_columns(roles)
    if "date" not in layout and "weekday" in layout:
        layout["date"] = layout.pop("weekday")
    if "month" in layout and not ("date" in layout and _mostly(columns[layout["date"]], _is_day_of_month)):
        del layout["month"]
    sides = sides_of(layout)
    if sides is None:
        return None
    if sides[0] != "home":
        _find_host(layout, columns)
    # `R` and `Total` mean other things too, so they are scores only where nothing else is.
    unit = "score" if "score" in layout else "tally"
    _pair_scores(layout, sides, [index for index, role in enumerate(roles) if role == unit])
    if roles.count("overtimes") > 1:  # each side's points in overtime, not a count
        del layout["overtimes"]
    if "neutral" in layout and "site" not in layout and _marks_neutral(columns[layout["neutral"]], len(rows)):
        layout["site"] = layout.pop("neutral")
    if "game" in vague_roles(layout, header) and _names_the_game(columns[layout["game"]]):
        del layout["game"]
    unplaced = [cells for role, cells in zip(roles, columns, strict=True) if role in ("", "tally")]
    return layout if _scores_are_placed(layout, sides, unplaced) else None


def vague_roles(layout: Layout, header: Sequence[str]) -> set[str]:
    """`Year` may mean the season, and `Game` may only count the games. The rows must then settle it."""
    vague = set()
    if "year" in layout and "month" not in layout and keyword(header[layout["year"]]) == "year":
        vague.add("year")
    if "game" in layout and keyword(header[layout["game"]]).startswith("game") and not OWN_EXPORT.issubset(layout):
        vague.add("game")
    return vague


def _confirm(role: str, heading: str, cells: list[str]) -> str:
    """The role that the cells bear out: `Opp` may be a name or a score, and `Location` a site or a town."""
    if any(role in pair for pair in SIDES) and _mostly(cells, str.isdigit) and keyword(heading) in NAME_OR_SCORE:
        return f"{role}_score"
    if not role and "neutral" in keyword(heading) and _mostly(cells, lambda cell: keyword(cell) in YES_OR_NO):
        return "neutral"
    if role == "site":
        return role if not cells or any(keyword(cell) in SITES for cell in set(cells)) else "ignored"
    if role == "year" and _mostly(cells, lambda cell: bool(SPLIT_SEASON.fullmatch(cell))):
        return "season"
    if role == "type":
        return "stage" if _mostly(cells, lambda cell: keyword(cell) in STAGES) else "ignored"
    if role in ("postseason", "forfeit") and not _mostly(cells, lambda cell: keyword(cell) in YES_OR_NO):
        return "ignored" if cells else role
    if role == "result" and cells and {keyword(cell) for cell in cells} <= {"h", "d", "a"}:
        return "ignored"
    return role if keyword(heading) and not keyword(heading).startswith("unnamed") else role or _guess(cells)


def _guess(cells: list[str]) -> str:
    """The role of a column with no heading, as Sports Reference leaves some."""
    if _mostly(cells, lambda cell: bool(overtime_mark(cell))):
        return "overtimes"
    if _mostly(cells, lambda cell: keyword(cell) in SITES):
        return "site"
    return "result" if _mostly(cells, lambda cell: keyword(cell) in OUTCOMES) else ""


def _mostly(cells: list[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)


def _find_host(layout: Layout, columns: list[list[str]]) -> None:
    """With no `Away` beside it, `Home` holds H and A, or says yes or no, or names the host."""
    for role in "home", "home_score":
        words = set(map(keyword, columns[layout[role]])) if role in layout else set()
        if words and (role == "home" or words <= set(YES_OR_NO)):
            layout.setdefault("site" if words & {"h", "a"} else "host", layout.pop(role))


def _is_day_of_month(cell: str) -> bool:
    return bool(re.fullmatch(r"\d\d?(\.0)?", cell))


def _pair_scores(layout: Layout, sides: tuple[str, str], score_columns: list[int]) -> None:
    """Two columns both called `PTS` belong to the teams in the same order; one beside `Opp Score` is the other's."""
    open_sides = sorted((side for side in sides if f"{side}_score" not in layout), key=lambda s: layout.get(s, -1))
    if score_columns and len(score_columns) == len(open_sides):
        layout.pop("score", None)
        layout.update({f"{side}_score": index for side, index in zip(open_sides, score_columns, strict=True)})


def _marks_neutral(cells: list[str], rows: int) -> bool:
    """An N among empty cells means neutral, where among Ys it would mean no."""
    words = set(map(keyword, cells))
    return words == {"neutral"} or (words == {"n"} and 2 * len(cells) <= rows)


def _names_the_game(cells: list[str]) -> bool:
    """As a title or a serial number does."""
    numbers = (int(cell) for cell in set(cells) if cell.isdecimal() and len(cell) < 20)
    return not any(map(has_digit, cells)) or max(numbers, default=0) > MOST_MEETINGS


def _scores_are_placed(layout: Layout, sides: tuple[str, str], unplaced: list[list[str]]) -> bool:
    placed = [f"{side}_score" in layout for side in sides]
    if any(placed) or "score" in layout or "result" in layout:
        return all(placed) or not any(placed)
    numbers = sum(_mostly(cells, str.isdigit) for cells in unplaced)
    stray = any(role.endswith("_score") for role in layout)
    return (
        numbers < 2 and not stray and not any(_mostly(cells, lambda c: bool(SCORES.fullmatch(c))) for cells in unplaced)
    )
