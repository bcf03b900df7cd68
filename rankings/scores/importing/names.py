"""Which team each name in a file means. Names match by alias, ignoring only case and spacing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rankings.formats.likeness import look_alikes
from rankings.formats.problems import BadFile
from rankings.formats.records import GameRecord
from rankings.models.team import NAME_LENGTH, name_key
from rankings.scores.importing.known import Known
from rankings.scores.importing.source import Files


class Suggestion(NamedTuple):
    name: str
    team: str


class Names:
    """Teams that the league does not have yet get negative ids, until the plan is applied."""

    def __init__(self, files: Files, known: Known) -> None:
        uses = Counter(name for record in files.games.records for name in (record.home, record.away))
        listed = {record.name for record in files.teams.records}
        self.shown = dict(known.team_names)
        self._ids = dict(known.team_ids)
        aliases = {name_key(name): (name, team) for name, team in files.choices.aliases.items()}
        # A new team takes the team list's spelling, or else the commonest one.
        spellings = sorted({*uses, *listed}, key=lambda name: (name not in listed, -uses[name], name))
        for name in spellings:
            if (key := name_key(name)) not in self._ids and key not in aliases:
                self._ids[key] = -len(self.shown) - 1
                self.shown[self._ids[key]] = name
        self.aliases = dict(self._confirm(aliases))
        self.id_of = {name: self._ids[name_key(name)] for name in spellings}
        self.id_of |= {name: team for team, name in self.shown.items()}
        self.listed = {self.id_of[name] for name in listed}

    def _confirm(self, aliases: dict[str, tuple[str, str]]) -> Iterator[tuple[str, int]]:
        for key, (name, team) in aliases.items():
            target = name_key(team)
            for _ in aliases:  # The team may itself be a spelling that is being confirmed.
                if target not in self._ids and target in aliases:
                    target = name_key(aliases[target][1])
            if target not in self._ids or not 0 < len(name) <= NAME_LENGTH:
                raise BadFile(f'"{name}" cannot mean "{team}": neither the league nor the file has such a team.')
            if key not in self._ids:
                self._ids[key] = self._ids[target]
                yield name, self._ids[key]
            elif self._ids[key] != self._ids[target]:
                raise BadFile(f'"{name}" is already a team of its own. To make it "{team}", merge the two teams.')

    @property
    def new(self) -> dict[int, str]:
        return {team: name for team, name in self.shown.items() if team < 0}

    def resolved(self, record: GameRecord) -> GameRecord:
        """With one spelling for each team, so that its rows find each other."""
        home, away = self.shown[self.id_of[record.home]], self.shown[self.id_of[record.away]]
        return record if (home, away) == (record.home, record.away) else replace(record, home=home, away=away)

    def suggestions(self, games: list[GameRecord]) -> list[Suggestion]:
        """For each new name, a better established team that it may be a spelling of."""
        teams = {name: team for team, name in self.shown.items()}
        absent = [name for name, team in teams.items() if team > 0 and team not in self.listed]
        pairs = [
            *look_alikes([name for team, name in self.new.items() if team not in self.listed], teams),
            *look_alikes([name for team, name in self.new.items() if team in self.listed], absent),
        ]
        days = defaultdict(set)
        for record in games if pairs else ():
            days[record.home].add(record.date)
            days[record.away].add(record.date)
        found: dict[str, str] = {}
        for name, other in pairs:
            # New ids fall as spellings get rarer. Two names that play on the same day are two teams.
            if teams[other] > teams[name] and days[name].isdisjoint(days[other]):
                found.setdefault(name, other)
        return [Suggestion(*pair) for pair in sorted(found.items())]
