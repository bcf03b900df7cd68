"""Who is in each season once the files are in."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rankings.formats.problems import Problems
from rankings.formats.records import TeamRecord
from rankings.models.game import Game
from rankings.models.team import HIGHEST_STARTING_RATING, NAME_LENGTH, name_key
from rankings.publishing.game_lines import games_by_team, read_lines
from rankings.scores.importing.calendar import BySeason
from rankings.scores.importing.known import NEW_MEMBER, Facts, Known
from rankings.scores.importing.names import Names
from rankings.scores.importing.source import Files

LONGEST = {"conference": 100, "division": 100, "known_as": NAME_LENGTH, "school": NAME_LENGTH}
# An outside opponent has at most this share of a usual team's games, once that is enough games to tell.
OUTSIDER_SHARE, ENOUGH_GAMES = 1 / 4, 6
# If such names play more than this share of all games, the file is a few teams' logs and tells nothing.
MOST_OUTSIDE_PLAY = 1 / 3


@dataclass
class Rosters:
    changes: dict[tuple[int, int], Facts] = field(default_factory=dict)  # by season and team
    listed: set[int] = field(default_factory=set)  # the seasons that the team list covers
    schools: dict[int, str] = field(default_factory=dict)
    strangers: set[str] = field(default_factory=set)  # not on their season's list
    outsiders: set[str] = field(default_factory=set)  # proposed
    before_accepting: dict[tuple[int, int], Facts] = field(default_factory=dict)  # `changes`, if none is accepted


class RosterPlanner:
    def __init__(self, files: Files, known: Known, names: Names, problems: Problems) -> None:
        self.files, self.known, self.names, self.problems = files, known, names, problems
        self.rosters = Rosters()
        self.on_list: dict[tuple[int, int], TeamRecord] = {}
        self.accepted = {name_key(name) for name in files.choices.outsiders}

    def plan(self, games: BySeason, default_years: list[int]) -> Rosters:
        for record in self.files.teams.records:
            with self.problems.at(record.where):
                for year in [record.season] if record.season else default_years:
                    self._list(year, record)
        outsiders = []
        for year in {*games, *self.rosters.listed}:
            counts = Counter(self.names.id_of[name] for r in games.get(year, ()) for name in (r.home, r.away))
            self._enrol(year, set(counts))
            outsiders += [(year, team) for team in self._likely_outsiders(year, counts)]
        self.rosters.before_accepting = dict(self.rosters.changes)
        for year, team in outsiders:
            self._propose(year, team)
        return self.rosters

    def _current(self, year: int, team: int) -> Facts | None:
        return self.rosters.changes.get((year, team)) or self.known.members(year).get(team)

    def _set(self, year: int, team: int, facts: Facts) -> None:
        current = self._current(year, team)
        if (after := (current or NEW_MEMBER) | facts) != current:
            self.rosters.changes[year, team] = after

    def _list(self, year: int, record: TeamRecord) -> None:
        team, facts = self.names.id_of[record.name], dict(record.facts)
        _check(record)
        if (first := self.on_list.setdefault((year, team), record)).facts != facts:
            raise ValueError(f'"{record.name}" is listed twice for {year}, differently ({first.where.lower()}).')
        if (school := facts.pop("school", None)) and school != self.known.schools.get(team):
            self.rosters.schools[team] = school
        if "known_as" in facts:
            facts["name"] = facts.pop("known_as")
        was_stranger = (self._current(year, team) or NEW_MEMBER)["needs_review"]
        self._set(year, team, ({"rated": True} if was_stranger else {}) | facts | {"needs_review": False})
        self.rosters.listed.add(year)

    def _enrol(self, year: int, teams: set[int]) -> None:
        has_list = year in self.known.listed or year in self.rosters.listed
        for team in teams:
            if self._current(year, team) is None:
                self._set(year, team, {"rated": not has_list, "needs_review": has_list})
                if has_list:
                    self.rosters.strangers.add(self.names.shown[team])

    def _likely_outsiders(self, year: int, counts: Counter[int]) -> Iterator[int]:
        if year in self.known.listed or self.files.choices.games_only:
            return
        if year in self.rosters.listed:
            # The season's first list may be a partial one, so those who were rated before it are only proposed.
            candidates = [team for team in self.known.members(year) if (year, team) not in self.on_list]
        else:
            games = Game.objects.filter(season__league=self.known.league.pk, season__year=year)
            stored = games_by_team(read_lines(games, "home_id", "away_id"))
            candidates = [team for team in _with_few_games(counts | stored) if team in counts]
        for team in candidates:
            facts = self._current(year, team) or NEW_MEMBER
            if facts["rated"] and not facts["conference"] and not facts["division"]:
                yield team

    def _propose(self, year: int, team: int) -> None:
        name = self.names.shown[team]
        self.rosters.outsiders.add(name)
        if self.files.choices.accept_outsiders or name_key(name) in self.accepted:
            self._set(year, team, {"rated": False})


def _check(record: TeamRecord) -> None:
    for what, longest in LONGEST.items():
        if len(record.facts.get(what, "")) > longest:
            raise ValueError(f"the {what} is longer than {longest} characters.")
    if not 0 <= (record.facts.get("starting_rating") or 0) <= HIGHEST_STARTING_RATING:
        raise ValueError(f"the starting rating must be from 0 to {HIGHEST_STARTING_RATING}.")


def _with_few_games(counts: Counter[int]) -> list[int]:
    # The median over games, not over names: outside opponents can be half of the names.
    by_game = sorted(count for count in counts.values() for _ in range(count))
    usual = by_game[len(by_game) // 2] if by_game else 0
    few = [team for team, count in counts.items() if count <= usual * OUTSIDER_SHARE]
    telling = usual >= ENOUGH_GAMES and sum(counts[team] for team in few) < MOST_OUTSIDE_PLAY * len(by_game)
    return few if telling else []
