"""Nobody can touch what is not theirs."""

import datetime as dt
import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from rankings.models.game import Game
from rankings.models.people import Coach, Invitation, Scorekeeper
from rankings.scores.invitations import invite
from tests.builders import OPENING_DAY, make_game, make_league, make_season
from tests.desk.people import PASSWORD, coach, form_with, scorekeeper, signed_in, staff

PEOPLE = "/desk/metro/people/"


@pytest.fixture
def game(season):
    return make_game(season.league, "Ash", "Birch")


@pytest.fixture
def elsewhere(db):
    return make_game(make_season(make_league("rural")).league, "Oak", "Pine")


@pytest.fixture
def admin(db):
    return signed_in("boss", is_staff=True, is_superuser=True)


def league_urls(game):
    """Every desk URL that names a league, whoever added it."""
    values = {"league": "metro", "team": "ash", "year": 2025}
    for name in [name for name in get_resolver().reverse_dict if isinstance(name, str)]:
        for [(pattern, parameters)], *_ in get_resolver().reverse_dict.getlist(name):
            if pattern.startswith("desk/") and "league" in parameters:
                yield "/" + pattern % {key: values.get(key, game.pk) for key in parameters}


def test_every_page_of_a_league_refuses_everyone_who_has_no_part_in_it(game, elsewhere):
    urls = list(league_urls(game))
    assert len(urls) >= 8
    outsiders = [scorekeeper(elsewhere.season.league), coach("rival", game.away), staff("view_game")]
    for url in urls:
        for method in ("get", "post"):
            assert getattr(Client(), method)(url)["Location"].startswith("/desk/sign-in/"), url
            assert [getattr(client, method)(url).status_code for client in outsiders] == [403] * 3, url


def test_a_scorekeeper_cannot_reach_another_leagues_game_through_their_own(game, elsewhere):
    keeper = scorekeeper(game.season.league)
    form = form_with(keeper.get(f"/desk/metro/scores/?date={OPENING_DAY}"), "Save")
    sides = f"{elsewhere.away_id}-{elsewhere.home_id}"
    assert form.send(game=elsewhere.pk, sides=sides, home_score=50, away_score=40).status_code == 404
    assert keeper.get(f"/desk/metro/scores/{elsewhere.pk}/").status_code == 404
    assert [keeper.get(url).status_code for url in (PEOPLE, "/admin/")] == [403, 302]
    assert "Rural" not in keeper.get("/desk/").text
    assert not Game.objects.filter(status="final").exists()


def test_a_coach_cannot_report_another_teams_game(game):
    other = make_game(game.season.league, "Cedar", "Birch")
    url = f"/desk/metro/teams/ash/report/{other.pk}/"
    assert coach("ann", game.home).post(url, {"ours": 50, "theirs": 40}).status_code == 404


def test_staff_keep_score_in_every_league_if_their_permissions_allow(game):
    assert staff("add_game", "change_game").get("/desk/metro/scores/").status_code == 200


def join(link, name):
    return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD}, follow=True)


def link_from(page):
    return re.search(r"/desk/join/with/[\w-]+/", page.text)[0]


def test_an_invitation_makes_one_coach_and_is_stored_only_as_a_hash(admin, game):
    link = link_from(admin.post(PEOPLE, {"role": "coach", "team": game.home_id}))
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    assert "coach of Ash" in Client().get(link).text
    assert "Report the score" in join(link, "ann").text
    assert join(link, "bob").status_code == 404
    assert list(Coach.objects.values_list("user__username", "team__name", "user__is_staff")) == [("ann", "Ash", False)]
    assert not User.objects.filter(username="bob").exists()


def test_someone_with_an_account_accepts_an_invitation_to_keep_score(admin, game):
    link, ann = link_from(admin.post(PEOPLE, {"role": "scorekeeper"})), signed_in("ann")
    form_with(ann.get(link), "Accept as ann").send()
    assert Scorekeeper.objects.get().user == ann.user


def test_a_weak_password_does_not_use_the_invitation_up(game):
    link = f"/desk/join/with/{invite(game.season.league, game.home)[1]}/"
    assert "too short" in Client().post(link, {"username": "ann", "password1": "a", "password2": "a"}).text
    assert join(link, "ann").status_code == 200


def test_an_expired_invitation_opens_nothing(game):
    link = f"/desk/join/with/{invite(game.season.league, game.home)[1]}/"
    Invitation.objects.update(expires_at=timezone.now() - dt.timedelta(seconds=1))
    assert join(link, "ann").status_code == 404


def test_an_invitation_cannot_name_another_leagues_team(admin, game, elsewhere):
    admin.post(PEOPLE, {"role": "coach", "team": elsewhere.home_id})
    assert not Invitation.objects.exists()


def test_withdrawn_access_ends_at_once(admin, game):
    league = game.season.league
    ann, keeper, token = coach("ann", game.home), scorekeeper(league), invite(league, None)[1]
    for _ in range(3):
        form_with(admin.get(PEOPLE), "Withdraw").send("Withdraw")
    assert ann.get("/desk/metro/teams/ash/").status_code == 403
    assert keeper.get("/desk/metro/scores/").status_code == 403
    assert Client().get(f"/desk/join/with/{token}/").status_code == 404


def test_the_admin_gives_an_existing_account_a_team(admin, game):
    admin.post("/admin/rankings/coach/add/", {"user": signed_in("ann").user.pk, "team": game.home_id})
    assert "Ash" in admin.get("/admin/rankings/coach/?q=ann").text
    assert Coach.objects.get().team == game.home


def test_a_password_can_be_changed(db):
    ann, new = signed_in("ann"), "eight blue kettles"
    ann.post("/desk/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert User.objects.get().check_password(new)


def test_a_forgotten_password_is_reset_by_email(db, client, settings, mailoutbox):
    settings.CAN_SEND_EMAIL, new = True, "eight blue kettles"
    signed_in("ann", email="ann@example.org")
    client.post("/desk/forgotten-password/", {"email": "ann@example.org"})
    page = client.get(re.search(r"/desk/password/reset/\S+", mailoutbox[0].body)[0], follow=True)
    form_with(page, "Save the password").send(new_password1=new, new_password2=new)
    assert User.objects.get().check_password(new)


def test_without_email_the_page_says_how_an_admin_resets_a_password(db, client, mailoutbox):
    signed_in("ann", email="ann@example.org")
    assert "ask an admin" in client.post("/desk/forgotten-password/", {"email": "ann@example.org"}).text
    assert not mailoutbox
