"""What staff do in the admin. Each action prepares its ground, makes one request, and checks that it took effect."""

import io
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import QuerySet
from PIL import Image

from benchmarks.browser import UNCOMPRESSED, Action, Browser
from benchmarks.desk_actions import UNPLAYED, check, new_name, played_game, spare_game, unplayed_game
from benchmarks.samples import as_csv
from rankings.models.branding import Branding
from rankings.models.game import Game, Status
from rankings.models.league import League
from rankings.models.outside import OutsideForecasts, OutsideRanking
from rankings.models.team import School, Team
from tests.admin.forms import Form

TONIGHT = "/admin/rankings/game/?league={league_id}&day=today"


def _tonights_page(browser: Browser) -> tuple[dict[str, Any], list[str]]:
    """The fields of the list's first page with none of its games played, and their ids."""
    browser.season.games.filter(date=browser.league.today()).update(**UNPLAYED)
    fields = browser.fields(TONIGHT)
    return fields, [fields[f"form-{row}-id"][0] for row in range(int(fields["form-TOTAL_FORMS"][0]))]


def _type_a_page(browser: Browser, first_away_score: int, headers: dict[str, str] | None = None) -> list[str]:
    fields, ids = _tonights_page(browser)
    for row in range(len(ids)):
        fields |= {f"form-{row}-home_score": 70, f"form-{row}-away_score": 65}
    browser.post(TONIGHT, fields | {"form-0-away_score": first_away_score, "_save": "Save"}, headers)
    return ids


def being_asked_about_a_page_of_scores(browser: Browser) -> None:
    ids = _type_a_page(browser, 365)
    assert "You typed" in browser.text()
    assert not Game.objects.filter(pk__in=ids, status=Status.FINAL).exists()


def saving_a_page_of_scores(browser: Browser) -> None:
    ids = _type_a_page(browser, 65, UNCOMPRESSED)
    if browser.response.status_code == 200:  # some were questioned
        browser.post(TONIGHT, Form(browser.client, "", browser.response).fields | {"_save": "Save"})
    assert Game.objects.filter(pk__in=ids, home_score=70, away_score=65).count() == len(ids) > 0


def postponing_a_page_of_games(browser: Browser) -> None:
    fields, ids = _tonights_page(browser)
    browser.post(TONIGHT, fields | {"action": "postpone", "index": 0, "_selected_action": ids})
    assert Game.objects.filter(pk__in=ids, status=Status.POSTPONED).count() == len(ids) > 0


def saving_a_game(browser: Browser) -> None:
    game = played_game(browser)
    browser.submit("/admin/rankings/game/{tonight}/change/", {"home_score": 71})
    check(game, home_score=71)


def adding_a_game(browser: Browser) -> None:
    game = spare_game(browser)
    game.delete()
    browser.submit("/admin/rankings/game/add/", {"date": game.date, "home": game.home_id, "away": game.away_id})
    assert browser.season.games.filter(date=game.date, home=game.home_id, away=game.away_id).exists()


def deleting_a_game(browser: Browser) -> None:
    game = spare_game(browser)
    browser.post(f"/admin/rankings/game/{game.pk}/delete/", {"post": "yes"})
    assert not Game.objects.filter(pk=game.pk).exists()


def adding_a_team(browser: Browser) -> None:
    browser.submit("/admin/rankings/team/add/", {"league": browser.league.pk, "name": (name := new_name())})
    assert browser.league.aliases.filter(name=name).exists()


def renaming_a_team(browser: Browser) -> None:
    team, name = unplayed_game(browser).home, new_name()
    browser.submit(f"/admin/rankings/team/{team.pk}/change/", {"name": name})
    assert Team.objects.get(pk=team.pk).name == name
    team.aliases.exclude(name=name).delete()  # or its page would grow each time


def deleting_a_team(browser: Browser) -> None:
    needed = unplayed_game(browser)
    teams = browser.season.memberships.filter(rated=True).exclude(team__in=(needed.home_id, needed.away_id))
    team = teams.earliest("pk").team
    browser.post(f"/admin/rankings/team/{team.pk}/delete/", {"post": "yes"})
    assert not Team.objects.filter(pk=team.pk).exists()


def saving_a_season(browser: Browser) -> None:
    listed = not browser.league.seasons.get(pk=browser.season.pk).has_team_list
    browser.submit("/admin/rankings/season/{season_id}/change/", {"has_team_list": "on" if listed else []})
    assert browser.league.seasons.get(pk=browser.season.pk).has_team_list == listed


def saving_a_leagues_settings(browser: Browser) -> None:
    cap = (League.objects.get(pk=browser.league.pk).elo_cap or 20) + 1
    browser.submit("/admin/rankings/league/{league_id}/change/", {"elo_cap": cap})
    assert League.objects.get(pk=browser.league.pk).elo_cap == cap


def building_a_bracket(browser: Browser) -> None:
    name, size = new_name(), min(64, browser.season.memberships.count() // 2)
    fields = {"season": browser.season.pk, "name": name, "start": browser.season.end, "size": size}
    browser.submit("/admin/rankings/bracket/add/", fields)
    assert browser.season.brackets.get(name=name).entries.count() == size


def editing_a_bracket(browser: Browser) -> None:
    bracket, name = browser.season.brackets.latest("pk"), new_name()
    browser.submit(f"/admin/rankings/bracket/{bracket.pk}/change/", {"name": name})
    assert browser.season.brackets.get(pk=bracket.pk).name == name


def adding_a_league(browser: Browser) -> None:
    name = new_name()
    browser.submit("/admin/rankings/league/add/", {"name": name, "slug": name, "sport": "soccer"})
    League.objects.get(slug=name).delete()


def adding_a_season(browser: Browser) -> None:
    year = browser.season.year + 2
    dates = {"start": f"{year}-01-01", "end": f"{year}-03-31"}
    browser.submit("/admin/rankings/season/add/", {"league": browser.league.pk, "year": year, **dates})
    browser.league.seasons.get(year=year).delete()


def editing_a_user(browser: Browser) -> None:
    user = User.objects.create(username=new_name())
    browser.submit(f"/admin/auth/user/{user.pk}/change/", {"is_staff": "on"})
    User.objects.get(pk=user.pk, is_staff=True).delete()


def uploading_a_poll(browser: Browser) -> None:
    names = browser.season.memberships.filter(rated=True).values_list("team__name", flat=True)
    file = SimpleUploadedFile("poll.csv", "\n".join(["team", *(f'"{name}"' for name in names)]).encode())
    fields = {"league": browser.league.pk, "source": new_name(), "date": browser.league.today(), "file": file}
    browser.upload("/admin/rankings/outsideranking/add/", fields | {"url": "https://example.org/"})
    assert len(OutsideRanking.objects.get(source=fields["source"]).ranks) == len(names)


def forecasts_file(games: QuerySet[Game]) -> bytes:
    listed = enumerate(games.values_list("date", "home__name", "away__name"))
    columns = "date", "home", "away", "home_margin", "home_win_probability"
    return as_csv([dict(zip(columns, (*game, n % 300 / 10, n % 997 / 1000), strict=True)) for n, game in listed])


def upload_forecasts(browser: Browser, file: bytes) -> OutsideForecasts:
    fields = {"league": browser.league.pk, "source": "Oracle", "url": f"https://example.org/{new_name()}"}
    browser.upload("/admin/rankings/outsideforecasts/add/", fields | {"file": SimpleUploadedFile("odds.csv", file)})
    return OutsideForecasts.objects.get(url=fields["url"])


def uploading_a_logo(browser: Browser) -> None:
    Branding.objects.update(logo=b"")
    Image.radial_gradient("L").resize((800, 800)).save(picture := io.BytesIO(), "PNG")
    address, logo = "/admin/rankings/branding/1/change/", SimpleUploadedFile("logo.png", picture.getvalue())
    browser.upload(address, browser.fields(address) | {"new_logo": logo})
    assert Branding.objects.get().logo


def adding_a_school(browser: Browser) -> None:
    browser.submit("/admin/rankings/school/add/", dict.fromkeys(("name", "slug"), name := new_name()))
    assert School.objects.filter(name=name).exists()


def adding_a_coach(browser: Browser) -> None:
    user, team = User.objects.create(username=new_name()), unplayed_game(browser).home
    browser.post("/admin/rankings/coach/add/", {"user": user.pk, "team": team.pk})
    team.coaches.get(user=user).delete()  # other actions count on the team's coaches


def naming_the_site(browser: Browser) -> None:
    browser.submit("/admin/rankings/branding/1/change/", {"name": (name := new_name())})
    assert Branding.objects.get().name == name


ACTIONS: list[Action] = [
    being_asked_about_a_page_of_scores,
    saving_a_page_of_scores,
    postponing_a_page_of_games,
    saving_a_game,
    adding_a_game,
    deleting_a_game,
    adding_a_team,
    renaming_a_team,
    saving_a_season,
    saving_a_leagues_settings,
    building_a_bracket,
    editing_a_bracket,
    adding_a_league,
    adding_a_season,
    editing_a_user,
    uploading_a_poll,
    adding_a_school,
    adding_a_coach,
    naming_the_site,
    uploading_a_logo,
    deleting_a_team,
]
