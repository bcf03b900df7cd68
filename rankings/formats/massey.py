"""Kenneth Massey's score text: a date, then each team and its score, with @ before the host."""

import re

from rankings.formats.cells import tidy
from rankings.formats.rows import SAMPLED_LINES, Row

HEADER = ["date", "home", "home_score", "away", "away_score", "neutral", "overtimes", "stage", "status"]
DATE = re.compile(r"\s*(\d{4}-\d\d-\d\d)\s")
# The columns are fixed, which is the only sure way to read a name that ends in a number. Pasting loses them.
FIXED = re.compile(r"([@ ])(\S.{23})([ \d]{2}\d) ([@ ])(\S.{23})([ \d]{2}\d)( .*)?")
LOOSE = re.compile(r"(@?) ?([^,;]{1,80}?) (\d{1,3}) (@?) ?([^,;\d].{0,80}?) (\d{1,3})( .*)?")
FLAGS = re.compile(r"(?:P|F|O\d*|Sch)+")


def is_massey(text: str) -> bool:
    lines = text.split("\n", SAMPLED_LINES)[:SAMPLED_LINES]
    dated = [line for line in lines if DATE.match(line)]
    # Cells pasted from a spreadsheet look much the same, but do not mean a neutral site by leaving out the @.
    is_table = any(line.count("\t") > 1 and not DATE.match(line) for line in lines) or (
        any("\t" in line for line in dated) and not any("@" in line for line in dated)
    )
    return not is_table and 2 * sum(len(_cells(line)) == len(HEADER) for line in dated) > len(dated)


def massey_rows(text: str) -> list[Row]:
    """The text as rows under HEADER."""
    return [Row(number, _cells(line)) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _cells(line: str) -> list[str]:
    dated = DATE.match(line)
    if not dated:
        return [tidy(line)]
    rest = line[dated.end() :].rstrip()
    game = FIXED.fullmatch(rest) or LOOSE.fullmatch(tidy(rest))
    if not game:
        return [dated[1], tidy(rest)]
    first_mark, first, first_score, second_mark, second, second_score, tail = map(tidy, game.groups(""))
    flags = word if FLAGS.fullmatch(word := tail.partition(" ")[0]) else ""
    if "Sch" in flags:
        first_score = second_score = ""
    elif "F" in flags and first_score == second_score == "0":  # The winner is listed first.
        first_score, second_score = "1", "0"
    sides = [second, second_score, first, first_score] if second_mark else [first, first_score, second, second_score]
    overtime = re.search(r"O(\d*)", flags)
    return [
        dated[1],
        *sides,
        "0" if first_mark or second_mark else "1",
        (overtime[1] or "1") if overtime else "0",
        "postseason" if "P" in flags else "regular",
        "forfeit" if "F" in flags else "",
    ]
