"""What one row says about a game. Its first-named team is treated as home here; `games.py` then seats the host."""

from typing import Any

from rankings.formats.cells import is_blank, keyword, read_count, read_flag, read_word
from rankings.formats.results import Result, overtime_mark, read_overtimes, read_result, read_two_scores
from rankings.formats.rows import Row
from rankings.formats.tables import Table
from rankings.formats.times import read_time
from rankings.formats.words import STAGES, STATUSES

Facts = dict[str, Any]


def read_facts(table: Table, row: Row, first: str, second: str) -> Facts:
    cells = {role: "" if is_blank(cell := row.cell(index)) else cell for role, index in table.layout.items()}
    facts = _details(cells)
    for role in ("forfeited_by", "shootout_winner"):
        if role in cells:
            sides = {keyword(first): "home", keyword(second): "away"}
            sides |= {"home": "home", "h": "home", "away": "away", "a": "away", "visitor": "away"}
            facts[role] = cells[role] and read_word(cells[role], sides, role, "home, away or one of the two teams")
    _add_result(facts, _result(table, cells))
    return facts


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
    return facts | _status(cells)


def _status(cells: dict[str, str]) -> Facts:
    facts: Facts = {}
    note = cells.get("notes", "")
    if overtimes := overtime_mark(note):
        facts["overtimes"] = overtimes
    if STATUSES.get(keyword(note)) in ("postponed", "cancelled", "forfeit"):
        facts["status"] = STATUSES[keyword(note)]
    if status := cells.get("status"):
        word, _, mark = status.replace("/", " ").rpartition(" ")
        if overtimes := overtime_mark(mark):
            status, facts["overtimes"] = word or "final", overtimes
        expected = "scheduled, final, postponed, cancelled or forfeit"
        facts["status"] = read_word(status, STATUSES, "the status", expected)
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
