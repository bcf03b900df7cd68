import datetime as dt
from html import unescape

import pytest
from django.contrib.auth.models import Permission

from rankings.models.bracket import Bracket
from rankings.scores.draw_text import write_draw
from tests.builders import make_game, make_team, play_round_robin, rated

ADD = "/admin/rankings/bracket/add/"


@pytest.fixture
def add(admin_client, season):
    play_round_robin(season)
    rated(season)
    return lambda **fields: admin_client.post(
        ADD, {"season": season.pk, "name": "Cup", "start": "2025-03-01", **fields}
    )


def draw():
    return write_draw(Bracket.objects.get().entries.all())


def change_url():
    return f"/admin/rankings/bracket/{Bracket.objects.get().pk}/change/"


def test_a_bracket_is_built_from_a_ranking_with_regions_and_a_play_in(add, season):
    ranking = rated(season)
    a, b, c, d, e = (ranking.teams[place].name for place in (-ranking.values("elo")).argsort()[:5])
    add(size=5, method="elo", regions="North, South", play_ins=1, hosted_rounds=[0, 2])
    assert draw() == f"North:\n1. {a}\n2. {d}\n2. {e}\n\nSouth:\n1. {b}\n2. {c}"
    assert Bracket.objects.get().hosted_rounds == [0, 2]


def test_a_team_deleted_since_the_last_run_is_passed_over(add, season):
    ranking = rated(season)
    best, second, third = (ranking.teams[place] for place in (-ranking.values("elo")).argsort()[:3])
    season.league.teams.filter(pk=best.id).delete()
    add(size=2, method="elo")
    assert draw() == f"1. {second.name}\n2. {third.name}"


def test_a_bracket_is_typed_by_hand_and_then_edited(add, admin_client, season):
    make_team(season, "3 Rivers")
    add(draw=" fir \r\n3 Rivers\r\n\r\n(3) Ash\r\n3 Elm")
    assert draw() == "1. Fir\n2. 3 Rivers\n3. Ash\n3. Elm"
    assert draw() in admin_client.get(change_url()).text
    admin_client.post(change_url(), {"name": "Cup", "start": "2025-03-01", "draw": draw().replace("3. Elm", "Elm")})
    assert draw() == "1. Fir\n2. 3 Rivers\n3. Ash\n4. Elm"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "or list the teams"),
        ({"draw": "Ash"}, "from 2 to 512 teams"),
        ({"draw": "Ash\n2. Oak"}, "no team called “Oak”"),
        ({"draw": "Ash\nash"}, "Ash is listed more than once"),
        ({"draw": "1 Ash\n3 Elm"}, "has no seed 2"),
        ({"draw": "Ash\nEast:\nElm"}, "every team is in a region"),
        ({"draw": "Ash\nElm", "start": "2026-03-01"}, "within the season"),
        ({"draw": "Ash\nElm", "end": "2025-02-01"}, "cannot be before the first"),
        ({"draw": "Ash\nElm", "games_per_round": 0}, "greater than or equal to 1"),
        ({"size": 4, "start": "0001-01-01"}, "within the season"),
        ({"size": 7}, "has 6 rated teams"),
        ({"size": 4, "conference": "Nowhere"}, "Nowhere has 0 rated teams"),
        ({"size": 4, "play_ins": 3}, "too few for 3 play-in games"),
        ({"size": 2, "regions": "A,B,C"}, "too few for 3 regions"),
        ({"size": 4, "season": ""}, "required"),
    ],
)
def test_a_faulty_bracket_is_refused_with_the_reason(add, fields, reason):
    assert reason in unescape(add(**fields).text)
    assert not Bracket.objects.exists()


def test_an_endless_stepladder_is_refused(add, season):
    names = [make_team(season, f"Team {number}").name for number in range(18)]
    assert "That makes 17 rounds" in add(draw="\n".join(names), games_per_round=1).text


def test_the_admin_points_out_a_game_that_was_not_marked_as_postseason(add, admin_client, league):
    add(draw="Ash\nElm")
    make_game(league, "Ash", "Elm", 60, 50, dt.date(2025, 3, 1))
    page = admin_client.get(change_url()).text
    assert "its stage is not Postseason" in page
    assert "Elm at Ash, 2025-03-01" in page


def test_saving_and_deleting_reach_the_public_page(add, admin_client, client):
    assert "Cup" not in client.get("/metro/brackets/").text
    add(size=4)
    assert "Cup" in client.get("/metro/brackets/").text
    admin_client.post(change_url().replace("change", "delete"), {"post": "yes"})
    assert "Cup" not in client.get("/metro/brackets/").text


def test_someone_who_may_only_view_sees_the_bracket(add, client, django_user_model):
    add(size=4)
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_bracket"))
    client.force_login(viewer)
    assert "0 of 3 games played" in client.get(change_url()).text
