"""What one row says about a game. Its first-named team is treated as home here; `games.py` then seats the host."""

import re
from collections.abc import Mapping
from typing import Any

from rankings.formats.cells import is_blank, keyword, read_count, read_flag, read_word
from rankings.formats.results import Result, overtime_mark, read_overtimes, read_result, read_two_scores
from rankings.formats.tables import Table
from rankings.formats.times import CLOCK, read_time
from rankings.formats.words import STAGES, STATUSES

Facts = dict[str, Any]

# "Postponed from May 3" and "make-up of a rainout" describe another date.
MOVED_HERE = re.compile(r"\b(from|make.?up)\b", re.IGNORECASE)
# The columns that say which game it is and where, and those that may name one of its teams.
NOT_FACTS = {"date", "month", "year", "weekday", "season", "game", "site", "host", "ignored"}
NAMING_A_TEAM = ("winner", "forfeited_by", "shootout_winner")


class FactReader:
    """Thousands of rows say the same, such as 3-1 in a regular game, so each saying is read once."""

    def __init__(self, table: Table, usual_innings: int) -> None:
        self.table, self.usual_innings = table, usual_innings
        self.roles = [role for role in table.layout if role not in NOT_FACTS and role not in table.sides]
        self._known: dict[tuple[str, ...], Facts] = {}

    def read(self, cells: Mapping[str, str], first: str, second: str) -> Facts:
        key = tuple(map(cells.__getitem__, self.roles))
        if key in self._known:
            return dict(self._known[key])
        said = {role: "" if is_blank(cell) else cell for role, cell in zip(self.roles, key, strict=True)}
        facts = _facts(self.table, said, first, second, self.usual_innings)
        if not any(map(said.get, NAMING_A_TEAM)):
            self._known[key] = dict(facts)
        return facts


def _facts(table: Table, cells: dict[str, str], first: str, second: str, usual_innings: int) -> Facts:
    for role in ("score", "result"):
        if ":" in cells.get(role, "") and _is_start_time(cells[role], table):
            cells["time"], cells[role] = cells[role], ""
    result = _result(table, cells)
    if table.sides[0] == "home" and cells.get("winner"):
        result = _won_by(cells["winner"], first, second, result, "home_score" in cells)
    # Beside two scores, and outside a log, a result can only be a remark such as "OT".
    remark = cells.get("result", "") if "home_score" in cells or "winner_score" in cells else ""
    facts = _details(cells) | _noted(remark, result) | _noted(cells.get("notes", ""), result)
    facts |= _status(cells, result, usual_innings)
    for role in ("forfeited_by", "shootout_winner"):
        if role in cells:
            sides = {keyword(first): "home", keyword(second): "away"}
            sides |= {"home": "home", "h": "home", "away": "away", "a": "away", "visitor": "away"}
            facts[role] = cells[role] and read_word(cells[role], sides, role, "home, away or one of the two teams")
    _add_result(facts, result)
    return facts


def _is_start_time(cell: str, table: Table) -> bool:
    """Fixture lists put the time where the score will go, but some countries write a score as `29:60`."""
    clock = CLOCK.fullmatch(cell)
    return clock is not None and bool(clock["half"] or clock["minute"] == "00" or table.has_dashed_scores)


def _won_by(winner: str, home: str, away: str, result: Result, in_two_cells: bool) -> Result:
    """Beside a column that names the winner, a score in one cell often has the winner's number first."""
    outcome = {keyword(home): "win", keyword(away): "loss", "home": "win", "away": "loss"}.get(keyword(winner), "")
    if not _contradicts(outcome, result):
        return result
    if in_two_cells:
        raise ValueError(f"the score does not fit a win for {winner}.")
    return _reversed(result)


def _details(cells: dict[str, str]) -> Facts:
    """An empty cell means the usual value, but for the time and status, where it says nothing."""
    facts: Facts = {}
    for role, usual in ("neutral", False), ("really_played", False), ("in_standings", True):
        if role in cells:
            facts[role] = read_flag(cells[role], role) if cells[role] else usual
    if "overtimes" in cells:
        facts["overtimes"] = read_overtimes(cells["overtimes"])
    if "stage" in cells:
        facts["stage"] = read_word(
            cells["stage"] or "regular", STAGES, "the stage", "regular, postseason or exhibition"
        )
    elif "postseason" in cells:
        facts["stage"] = "postseason" if read_flag(cells["postseason"] or "0", "postseason") else "regular"
    if "best_of" in cells:
        facts["best_of"] = read_count(cells["best_of"], "best_of") if cells["best_of"] else None
    if cells.get("time") and (time := read_time(cells["time"])) is not None:
        facts["time"] = time
    return facts


def _noted(note: str, result: Result) -> Facts:
    """What a free-text note says. A word in a longer one counts only if the score bears it out."""
    facts: Facts = {}
    if not note:
        return facts
    if overtimes := max(map(overtime_mark, re.split(r"[,;/()]", note))):
        facts["overtimes"] = overtimes
    words = set() if MOVED_HERE.search(note) else {STATUSES.get(keyword(word)) for word in note.split()}
    if STATUSES.get(keyword(note)) in ("postponed", "cancelled", "forfeit"):
        facts["status"] = STATUSES[keyword(note)]
    elif result.scores and "forfeit" in words and min(result.scores) == 0 < max(result.scores):
        facts["status"] = "forfeit"
    elif not result.scores and (called_off := words & {"postponed", "cancelled"}):
        facts["status"] = min(map(str, called_off))
    return facts


def _status(cells: dict[str, str], result: Result, usual_innings: int) -> Facts:
    facts: Facts = {}
    innings = read_count(cells["innings"], "the innings") if cells.get("innings") else result.innings
    if status := cells.get("status"):
        word, _, mark = status.replace("/", " ").rpartition(" ")
        if overtimes := overtime_mark(mark):
            status, facts["overtimes"] = word or "final", overtimes
        elif word and keyword(mark).isdecimal():
            status, innings = word, read_count(keyword(mark), "the innings")
        expected = "scheduled, final, postponed, cancelled or forfeit"
        facts["status"] = read_word(status, STATUSES, "the status", expected)
    if innings and not usual_innings:
        raise ValueError(f"the result is marked {innings}, but this sport has no innings. Write overtimes as 2OT.")
    if innings:
        facts["overtimes"] = max(innings - usual_innings, 0)
    if read_flag(cells.get("forfeit") or "0", "forfeit"):
        facts["status"] = "forfeit"
    return facts


def _result(table: Table, cells: dict[str, str]) -> Result:
    """The result with the first-named team's score first."""
    first, second = table.sides
    in_two_cells = f"{first}_score" in cells
    if in_two_cells:
        parts = [read_two_scores(cells[f"{first}_score"], cells[f"{second}_score"])]
        parts += [read_result(cells.get("result", ""))] if first == "team" else []
    else:
        parts = [read_result(cells.get(role, "")) for role in ("score", "result")]
    result = Result(*(next(filter(None, values), values[0]) for values in zip(*parts, strict=True)))
    if result.scores is None:
        if result.outcome and result.status != "forfeit":
            raise ValueError(f"the game is marked as a {result.outcome} but has no score.")
        return result
    outcome = "win" if first == "winner" and result.scores[0] != result.scores[1] else result.outcome
    if first == "home":
        return _reversed(result) if not in_two_cells and table.visitor_scores_first else result
    if not in_two_cells and _contradicts(outcome, result):
        result = _reversed(result)  # Logs often put the winner's score first, as in "L 65-60".
    if _contradicts(outcome, result):
        raise ValueError(f"the score does not fit a {outcome} for the {first}.")
    return result


def _reversed(result: Result) -> Result:
    scores, shootout = ((pair[1], pair[0]) if pair else None for pair in (result.scores, result.shootout))
    return result._replace(scores=scores, shootout=shootout)


def _contradicts(outcome: str, result: Result) -> bool:
    own, other = result.shootout or result.scores or (0, 0)
    wrong = {"win": own < other, "loss": own > other, "tie": own != other and not result.shootout}
    return result.status != "forfeit" and wrong.get(outcome, False)


def _add_result(facts: Facts, result: Result) -> None:
    unplayed = result.scores == (0, 0) and facts.get("status") in ("scheduled", "postponed", "cancelled")
    if result.scores and not unplayed:
        facts["home_score"], facts["away_score"] = result.scores
    if result.overtimes:
        facts["overtimes"] = result.overtimes
    if result.status and result.status != "scheduled":
        facts.setdefault("status", result.status)
    level = result.scores and result.scores[0] == result.scores[1]
    if result.shootout:
        facts["shootout_winner"] = "home" if result.shootout[0] > result.shootout[1] else "away"
    elif level and result.outcome in ("win", "loss") and facts.get("status") != "forfeit":
        facts["shootout_winner"] = "home" if result.outcome == "win" else "away"
    if facts.get("forfeited_by"):
        facts.setdefault("status", "forfeit")
    elif facts.get("status") == "forfeit":
        facts["forfeited_by"] = _loser(result)


def _loser(result: Result) -> str:
    if result.outcome in ("win", "loss"):
        return "away" if result.outcome == "win" else "home"
    if not result.scores or result.scores[0] == result.scores[1]:
        raise ValueError("the game is a forfeit, but nothing says which side forfeited.")
    return "away" if result.scores[0] > result.scores[1] else "home"
