"""A coach's list of games, and the form that reports one."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from rankings.desk.access import coach_required, keeps_typing
from rankings.desk.coaching.forms import ResultForm, UnscheduledForm
from rankings.models.game import Game
from rankings.models.inbox import Report
from rankings.models.league import League
from rankings.models.season import current_season
from rankings.models.team import Team
from rankings.scores import wording
from rankings.scores.claims import Claim, claims
from rankings.scores.reports import OPEN, submit
from rankings.scores.write import RefusedError

DECLINE_SHOWN_FOR = dt.timedelta(days=14)


class Account(NamedTuple):
    report: Report
    says: str


@dataclass
class Card:
    game: Game
    title: str
    ours: Account | None = None
    theirs: Account | None = None


@coach_required
def team_games(request: HttpRequest, league: League, team: Team) -> HttpResponse:
    season, today = current_season(league), league.today()
    cards = _cards(team, season.team_names(), season.games.of_team(team.pk)) if season else []
    due = [card for card in cards if card.ours or card.theirs or (card.game.status in OPEN and card.game.date <= today)]
    rest = [card for card in cards if card not in due]
    context = {
        "league": league,
        "team": team,
        "due": due[::-1],
        "coming": [card for card in rest if card.game.date > today],
        "done": [card for card in reversed(rest) if card.game.date <= today],
    }
    return render(request, "desk/coaching/team.html", context)


def _cards(team: Team, names: wording.Names, games: QuerySet[Game]) -> list[Card]:
    sport = team.league.sport_rules

    def card_for(game: Game) -> Card:
        return Card(game, wording.result(game, names, sport).removesuffix(" (Scheduled)"))

    cards = {game.identity: card_for(game) for game in games}
    for claim in claims(_reports_about(team)):
        report, is_ours = claim.report, claim.report.team_id == team.pk
        is_news = is_ours and report.created_at > timezone.now() - DECLINE_SHOWN_FOR
        if claim.is_published or (report.declined and not is_news):
            continue
        card = cards.setdefault(claim.game.identity, card_for(claim.game))
        account = Account(report, wording.result(claim.wanted, names, sport))
        if is_ours:
            card.ours = account
        else:
            card.theirs = account
    return [cards[identity] for identity in sorted(cards)]


def _reports_about(team: Team) -> QuerySet[Report]:
    return Report.objects.filter(Q(home=team) | Q(away=team))


@keeps_typing
@coach_required
def report_game(request: HttpRequest, league: League, team: Team, game: int | None = None) -> HttpResponse:
    stored = None if game is None else get_object_or_404(Game.objects.of_team(team.pk), pk=game)
    data = request.POST if request.method == "POST" else request.GET or None
    form = ResultForm(data, team, stored) if stored else UnscheduledForm(data, team)
    if request.method == "POST" and form.is_valid():
        try:
            return _answer(request, team, submit(team, request.user, form.game(), form.entry()))
        except RefusedError as error:
            form.add_error(None, str(error))
    context = {"league": league, "team": team, "game": stored, "form": form}
    return render(request, "desk/coaching/report.html", context)


@coach_required
@require_POST
def agree(request: HttpRequest, league: League, team: Team, report: int) -> HttpResponse:
    """A report that is changed gets a new id, so this can only agree with what the coach saw."""
    theirs = claims(_reports_about(team).exclude(team=team).filter(pk=report, declined=False))
    if not theirs:
        messages.warning(request, "That report has been changed or dealt with since. This is how things stand now.")
        return redirect("desk_team", league.slug, team.slug)
    [claim] = theirs
    try:
        return _answer(request, team, submit(team, request.user, claim.game, claim.entry))
    except RefusedError as error:
        messages.error(request, str(error))
        return redirect("desk_team", league.slug, team.slug)


def _answer(request: HttpRequest, team: Team, claim: Claim) -> HttpResponse:
    if claim.is_published:
        messages.success(request, "Thank you. That result is published.")
    elif claim.game.status in OPEN:
        messages.success(request, "Thank you. It will be published when the other coach agrees or an admin approves.")
    else:
        messages.success(request, "Thank you. That differs from what is published, so an admin will decide.")
    return redirect("desk_team", team.league.slug, team.slug)
