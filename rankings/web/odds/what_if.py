"""Pick the results of coming games, and see the ratings and odds that would follow."""

from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking
from rankings.publishing.what_if import race_after
from rankings.web.kit.links import with_query
from rankings.web.kit.long_select import options
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select
from rankings.web.odds.groups import FIELDS, group_links, groupings
from rankings.web.odds.pick_form import games_by_day
from rankings.web.odds.picks import MOST_PICKS, pick_keys, read_picks
from rankings.web.odds.what_if_tables import odds_table, ratings_table
from rankings.web.teams.lookup import find_team

GAMES_OFFERED = 50  # besides those picked; the next ones appear as these are picked


def what_if(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    picks = read_picks(request, selection.league.sport_rules.ties_are_common)
    if blank := [key for key in pick_keys(request) if not request.GET[key]]:  # the form sends every game
        return redirect(with_query(request, **dict.fromkeys(blank)))
    context = {}
    if ranking := selection.ranking:
        team = _followed_team(request, ranking)
        if team is not None and not any(field in request.GET for field in FIELDS):
            field = next((field for field in groupings(ranking) if getattr(ranking.teams[team], field)), None)
            if field:
                return redirect(with_query(request, **{field: getattr(ranking.teams[team], field)}))
        context = _scenario(request, selection, ranking, picks, team)
    return render_page(request, "odds/what_if.html", selection.context(ranking=ranking, **context))


def _followed_team(request: HttpRequest, ranking: Ranking) -> int | None:
    if not (slug := request.GET.get("team")):
        return None
    return ranking.place_of.get(find_team(ranking.league, slug).pk)


def _scenario(
    request: HttpRequest, selection: Selection, ranking: Ranking, asked: dict[int, int], team: int | None
) -> dict[str, Any]:
    now = Race.of(ranking, selection.among, selection.date, also=list(asked))
    coming = now.schedule.forecastable(now.table)
    picked = coming[np.isin(coming.id, list(asked))]
    picks = {game_id: asked[game_id] for game_id in picked.id.tolist()}
    then = race_after(ranking, now, picks)
    team = team if team is not None and now.is_member[team] else None
    followed = now.is_member if team is None else np.arange(now.team_count) == team
    unpicked = coming.id[(followed[coming.home] | followed[coming.away]) & ~np.isin(coming.id, picked.id)]
    listed = then.schedule[np.isin(then.schedule.id, [*picks, *unpicked[:GAMES_OFFERED]])]
    context = {
        "offers": games_by_day(ranking, then, listed),
        "more_games": max(len(unpicked) - GAMES_OFFERED, 0),
        "picks": len(picks),
        "stale_picks": len(asked) - len(picks),
        "most_picks": MOST_PICKS,
        "kept": {key: request.GET[key] for key in ("season", "date", *FIELDS) if key in request.GET},
        "clear_url": with_query(request, **dict.fromkeys(pick_keys(request))),
        "ratings": picks and ranking.league.shows("power") and ratings_table(selection, ranking, then.table, picked),
    }
    fields = groupings(ranking)
    if fields and not selection.filter_label:
        names = {getattr(ranking.teams[place], fields[0]) for place in (*picked.home, *picked.away)}
        return context | {"races": group_links(request, fields[0], sorted(filter(None, names)))}
    teams = [ranking.teams[place] for place in now.members.tolist()]
    members = options(((each.slug, each.name) for each in teams), "" if team is None else ranking.teams[team].slug)
    odds = odds_table(selection, ranking, now, then) if now.games_left else None
    return context | {"members": members, "race": then, "odds": odds}
