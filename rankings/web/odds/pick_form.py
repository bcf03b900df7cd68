"""The coming games as radio buttons. A template loop over 150 of them would take longer than the simulations."""

import datetime as dt
from collections import defaultdict
from html import escape

from django.utils.safestring import SafeString

from rankings.engine.standings import Schedule
from rankings.models.game import pairing
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.web.kit.numbers import percent
from rankings.web.odds.picks import SIDES, key_of


def games_by_day(ranking: Ranking, race: Race, games: Schedule) -> list[tuple[dt.date, SafeString]]:
    """A fieldset for each game. Those that have an outcome are the ones picked."""
    days = defaultdict(list)
    for index, (home_win, away_win, tie) in enumerate(race.chances(games).tolist()):
        away, home = (escape(ranking.teams[side[index]].name) for side in (games.away, games.home))
        key, picked, margin = key_of(games.id[index]), not games.to_come[index], abs(games.margin[index])
        sides = [("away", away, away_win), ("tie", "Tie", tie), ("home", home, home_win)]
        buttons = []
        for word, label, chance in sides if race.sport.ties_are_common else sides[::2]:
            chosen = games.outcome[index] == SIDES[word]
            won_by = f"by {margin:.0f}" if chosen and margin else ""
            note = won_by if picked else escape(percent(chance))
            buttons.append(_button(key, word, f"{label} <small>{note}</small>", chosen))
        buttons.append(_button(key, "", "No pick", not picked))
        title = pairing(away, home, games.neutral[index])
        days[games.day[index]].append(f"<fieldset><legend>{title}</legend><div>{''.join(buttons)}</div></fieldset>")
    return [(dt.date.fromordinal(day), SafeString("\n".join(fieldsets))) for day, fieldsets in days.items()]


def _button(key: str, value: str, html: str, checked: bool) -> str:
    radio = f'<input type="radio" name="{key}" value="{value}"{" checked" if checked else ""}>'
    return f'<label class="{value or "none"}">{radio}<span>{html}</span></label>'
