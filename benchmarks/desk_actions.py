"""What people do on the desk. Each action prepares its ground, makes one request, and checks that it took effect."""

import datetime as dt
from uuid import uuid4

from django.contrib.auth.models import User

from benchmarks.browser import AS_THE_DESK, Action, Browser, score_form, signed_in
from rankings.desk.inbox.items import Scope
from rankings.desk.inbox.page import KINDS
from rankings.models.game import Game, Status
from rankings.models.history import Source
from rankings.models.inbox import FanNote, Report
from rankings.models.league import League
from rankings.models.people import Coach
from rankings.models.team import Team
from rankings.scores.entry import Entry, enter
from rankings.scores.invitations import invite
from rankings.scores.reports import submit
from rankings.scores.teams import find_or_add_teams
from rankings.scores.write import Author, save_games

AUTHOR = Author(Source.DESK)
SCORE, HEAVY_DEFEAT = Entry(home_score=70, away_score=65), Entry(home_score=7, away_score=365)
UNPLAYED = {"status": Status.SCHEDULED, "home_score": None, "away_score": None, "overtimes": 0, "forfeited_by": ""}


def new_name() -> str:
    return uuid4().hex[:12]


def unplayed_game(browser: Browser) -> Game:
    """The same one of tonight's games each time, as it was before any action."""
    game = Game.objects.filter(pk=browser.examples["tonight"])
    game.update(**UNPLAYED)
    Report.objects.all().delete()
    return game.get()


def played_game(browser: Browser) -> Game:
    return enter(browser.league, unplayed_game(browser), SCORE, AUTHOR, sure=True)


def spare_game(browser: Browser) -> Game:
    return browser.season.games.filter(status=Status.FINAL).earliest("date", "pk")


def check(game: Game, **facts: object) -> None:
    assert Game.objects.filter(pk=game.pk, **facts).exists(), f"{game} does not have {facts}"


def coach_of(team: Team) -> User:
    user = User.objects.get_or_create(username=f"coach{team.pk}")[0]
    Coach.objects.get_or_create(user=user, team=team)
    return user


def _reported(browser: Browser) -> tuple[Game, Report]:
    game = unplayed_game(browser)
    return game, submit(game.away, coach_of(game.away), game, SCORE).report


def _type(browser: Browser, game: Game, home: object, away: object, action: str = "") -> None:
    """With no question answered beforehand, so that the score is compared with its forecast."""
    form = score_form(game, home, away) | {"answer": "", "action": action}
    browser.post("/desk/{league}/scores/", form, AS_THE_DESK)


def saving_a_score(browser: Browser) -> None:
    _type(browser, game := unplayed_game(browser), 70, 65)
    check(game, home_score=70, away_score=65)


def being_asked_about_a_score(browser: Browser) -> None:
    _type(browser, game := unplayed_game(browser), 7, 365)
    assert "You typed" in browser.text()
    check(game, status=Status.SCHEDULED)


def typing_overtime_in_the_box(browser: Browser) -> None:
    _type(browser, game := unplayed_game(browser), "70 2ot", 65)
    check(game, home_score=70, overtimes=2)


def correcting_a_score(browser: Browser) -> None:
    _type(browser, game := played_game(browser), 71, 66)
    check(game, home_score=71, away_score=66)


def clearing_a_score(browser: Browser) -> None:
    _type(browser, game := played_game(browser), 70, 65, "scheduled")
    check(game, status=Status.SCHEDULED)


def postponing(browser: Browser) -> None:
    _type(browser, game := unplayed_game(browser), "", "", "postponed")
    check(game, status=Status.POSTPONED)


def entering_a_forfeit(browser: Browser) -> None:
    _type(browser, game := unplayed_game(browser), "", "f")
    check(game, forfeited_by="away")


def adding_a_game(browser: Browser) -> None:
    game, guest = unplayed_game(browser), new_name()
    form = {"home": game.home.name, "away": guest, "home_score": 70, "away_score": 65}
    browser.post("/desk/{league}/scores/", form | {"set": "new_teams=away"}, AS_THE_DESK)
    assert browser.season.games.filter(away__name=guest, home_score=70).exists()


def being_offered_a_spelling(browser: Browser) -> None:
    game = unplayed_game(browser)
    browser.post("/desk/{league}/scores/", {"home": game.home.name, "away": f"{game.away.name}x"}, AS_THE_DESK)
    assert "No team is called" in browser.text()


def editing_a_game(browser: Browser) -> None:
    game = played_game(browser)
    browser.submit("/desk/{league}/scores/{tonight}/", {"in_standings": [] if game.in_standings else "on"})
    check(game, in_standings=not game.in_standings)


def deleting_a_game(browser: Browser) -> None:
    game = spare_game(browser)
    browser.submit(f"/desk/{{league}}/scores/{game.pk}/", {"delete": ""})
    assert not Game.objects.filter(pk=game.pk).exists()


def reverting_a_change(browser: Browser) -> None:
    game = played_game(browser)
    browser.post("/desk/{league}/history/", {"change": game.changes.latest("pk").pk})
    check(game, status=Status.SCHEDULED)


def reverting_thirty_changes_together(browser: Browser) -> None:
    games = list(browser.season.games.filter(status=Status.FINAL, in_standings=True)[:30])
    for game in games:
        game.in_standings = False
    saved = save_games(browser.league, games, AUTHOR)
    browser.post(f"/desk/{{league}}/history/saves/{saved.pk}/", {"change": "all"})
    assert Game.objects.filter(changes__changeset=saved, in_standings=True).count() == 30


def reporting_as_a_coach(browser: Browser) -> None:
    game = unplayed_game(browser)
    browser.post(f"/desk/{{league}}/teams/{game.home.slug}/report/{game.pk}/", {"ours": 70, "theirs": 65})
    assert game.reports.get().home_score == 70


def agreeing_as_the_other_coach(browser: Browser) -> None:
    game, report = _reported(browser)
    browser.post(f"/desk/{{league}}/teams/{game.home.slug}/agree/{report.pk}/", {})
    check(game, home_score=70)


def _open_findings(browser: Browser, kind: str) -> list[str]:
    scope = Scope(browser.league, browser.season, User.objects.get(username="admin"))
    return [finding.key for finding in KINDS[kind].findings(scope)]


def _in_the_inbox(browser: Browser, kind: str, **fix: str) -> None:
    key = _open_findings(browser, kind)[0]
    browser.post("/desk/{league}/inbox/", {"kind": kind, "key": key, **fix})
    assert key not in _open_findings(browser, kind)


def approving_a_report(browser: Browser) -> None:
    game, report = _reported(browser)
    _in_the_inbox(browser, "report", fix=f"approve-{report.pk}")
    check(game, home_score=70)


def declining_a_report(browser: Browser) -> None:
    game, _ = _reported(browser)
    _in_the_inbox(browser, "report")
    assert game.reports.get().declined


def using_a_fans_score(browser: Browser) -> None:
    game = played_game(browser)
    FanNote.objects.create(game=game, game_version=game.version, home_score=72, away_score=65)
    _in_the_inbox(browser, "note", fix="use")
    check(game, home_score=72)


def dismissing_a_likely_reversed_score(browser: Browser) -> None:
    enter(browser.league, unplayed_game(browser), HEAVY_DEFEAT, AUTHOR, sure=True)
    _in_the_inbox(browser, "reversed")


def dismissing_near_identical_names(browser: Browser) -> None:
    name = new_name()
    for team in find_or_add_teams(browser.league, [f"{name} State", f"{name} St."]).values():
        browser.season.memberships.create(team_id=team)
    _in_the_inbox(browser, "names")


def opening_the_inbox_with_a_report_on_every_game(browser: Browser) -> None:
    coach = coach_of(unplayed_game(browser).home)
    tonight = browser.season.games.filter(date=browser.league.today())
    tonight.update(**UNPLAYED)
    Report.objects.bulk_create(
        Report(team_id=game["home_id"], user=coach, game_id=game.pop("id"), home_score=70, away_score=65, **game)
        for game in tonight.values("id", "date", "number", "home_id", "away_id", "neutral")
    )
    browser.get("/desk/{league}/inbox/")
    assert f"See all {tonight.count()}" in browser.text()


def inviting_a_coach(browser: Browser) -> None:
    team, label = unplayed_game(browser).home, new_name()
    browser.post("/desk/{league}/people/", {"role": "coach", "team": team.pk, "label": label})
    assert team.invitations.filter(label=label).exists()


def accepting_an_invitation(browser: Browser) -> None:
    browser.league.scorekeepers.all().delete()
    browser.post(f"/desk/join/with/{invite(browser.league, None)[1]}/", {})
    assert browser.league.scorekeepers.exists()


def withdrawing_access(browser: Browser) -> None:
    team = unplayed_game(browser).home
    browser.post("/desk/{league}/people/", {"withdraw": f"coach-{coach_of(team).coaching.get().pk}"})
    assert not team.coaches.exists()


def _split_team(browser: Browser) -> tuple[Team, int]:
    """As if a team's whole season had been entered under another spelling."""
    team, name = unplayed_game(browser).away, new_name()
    double = find_or_add_teams(browser.league, [name])[name]
    games = list(browser.season.games.of_team(team.pk))
    for game in games:
        setattr(game, "home_id" if game.home_id == team.pk else "away_id", double)
    save_games(browser.league, games, AUTHOR)
    return team, double


def merging_two_teams(browser: Browser) -> None:
    team, double = _split_team(browser)
    browser.post(f"/desk/{{league}}/merge/?keep={team.pk}&drop={double}", {})
    assert browser.season.games.of_team(team.pk).exists()
    assert not Team.objects.filter(pk=double).exists()


def saving_a_seasons_teams(browser: Browser) -> None:
    team, conference = unplayed_game(browser).home, new_name()
    browser.submit("/desk/{league}/season/{year}/", {f"conference-{team.pk}": conference})
    assert browser.season.memberships.get(team=team).conference == conference


def starting_next_season(browser: Browser) -> None:
    browser.submit("/desk/{league}/season/next/", {})
    started = browser.league.seasons.get(year=browser.season.year + 1)
    assert started.memberships.count() == browser.season.memberships.count()
    started.delete()


def setting_up_a_league(browser: Browser) -> None:
    name, today = new_name(), browser.league.today()
    dates = {"start": today, "end": today + dt.timedelta(days=100)}
    browser.submit("/desk/leagues/new/", {"name": name, "sport": "soccer", **dates})
    assert League.objects.get(name=name).seasons.exists()
    League.objects.filter(name=name).delete()


def signing_out(browser: Browser) -> None:
    staying, browser.client = browser.client, (leaving := signed_in())
    browser.post("/desk/sign-out/", {})
    browser.client = staying
    assert "_auth_user_id" not in leaving.session


def reporting_a_wrong_score(browser: Browser) -> None:
    game = played_game(browser)
    game.fan_notes.all().delete()
    browser.post("/{league}/games/{tonight}/report/", {"home_score": 72, "away_score": 65})
    assert game.fan_notes.get().home_score == 72


ACTIONS: list[Action] = [
    saving_a_score,
    being_asked_about_a_score,
    typing_overtime_in_the_box,
    correcting_a_score,
    clearing_a_score,
    postponing,
    entering_a_forfeit,
    adding_a_game,
    being_offered_a_spelling,
    editing_a_game,
    deleting_a_game,
    reverting_a_change,
    reverting_thirty_changes_together,
    reporting_as_a_coach,
    agreeing_as_the_other_coach,
    approving_a_report,
    declining_a_report,
    using_a_fans_score,
    dismissing_a_likely_reversed_score,
    dismissing_near_identical_names,
    opening_the_inbox_with_a_report_on_every_game,
    inviting_a_coach,
    accepting_an_invitation,
    withdrawing_access,
    merging_two_teams,
    saving_a_seasons_teams,
    starting_next_season,
    setting_up_a_league,
    signing_out,
]
