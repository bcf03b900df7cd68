import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from rankings.models.game import Game
from rankings.models.history import GameChange, Source
from rankings.models.people import Scorekeeper
from rankings.models.team import Team
from rankings.scores.importing.undo import undo
from rankings.scores.merge import merge_teams
from rankings.scores.write import Author, save_games
from tests.admin.forms import Form, change_url, staff_client
from tests.builders import AUTHOR, make_game, make_league, make_season, make_team, play_round_robin
from tests.desk.people import scorekeeper
from tests.scores.importing.files import HEADER, load
from tests.web.reading import queries

HISTORY = "/desk/metro/history/"


@pytest.fixture
def game(league, season):
    """Entered as 60-50, then changed to 50-60."""
    game = make_game(league, "Ash", "Birch", 60, 50)
    game.home_score, game.away_score = 50, 60
    save_games(league, [game], Author(Source.DESK, User.objects.create_user("volunteer"), "by phone"))
    return game


def latest():
    return GameChange.objects.latest("pk")


def test_a_games_history_says_who_changed_what_and_reverts_it(admin_client, game):
    url = admin_client.get(change_url(game, "history")).headers["Location"]
    form = Form(admin_client, url)
    for words in ("volunteer · Score desk", "Birch 60, Ash 50", "Was: Ash 60, Birch 50", "by phone"):
        assert words in form.text
    assert form.text.count('name="change"') == 1
    form.save(change=latest().pk)
    assert Game.objects.get().home_score == 60
    assert (latest().changeset.username, latest().changeset.source) == ("admin", "revert")


def test_an_overtaken_change_is_not_reverted(admin_client, game):
    response = admin_client.post(HISTORY, {"change": GameChange.objects.earliest("pk").pk}, follow=True)
    assert "has been changed since" in response.text
    assert Game.objects.get().home_score == 50


def test_games_deleted_together_are_restored_together(admin_client, league, season):
    games = play_round_robin(season)
    deletion = save_games(league, [], AUTHOR, games)
    url = f"{HISTORY}saves/{deletion.pk}/"
    assert url in admin_client.get(HISTORY).text
    assert admin_client.post(HISTORY, {"change": "all"}).status_code == 404
    Form(admin_client, url).save(change="all")
    assert set(Game.objects.values_list("pk", flat=True)) == {game.pk for game in games}


def test_a_scorekeeper_reaches_only_their_own_leagues_history(client, game):
    user = User.objects.create_user("keeper")
    Scorekeeper.objects.create(user=user, league=make_league("other"))
    client.force_login(user)
    assert client.get(HISTORY).status_code == 403
    assert client.get("/desk/other/history/").status_code == 200
    assert client.get(f"/desk/other/history/games/{game.pk}/").status_code == 404
    assert client.get(f"/desk/other/history/saves/{latest().changeset_id}/").status_code == 404
    assert client.post("/desk/other/history/", {"change": latest().pk}).status_code == 404
    assert client.get("/desk/other/merge/").status_code == 403
    assert client.get("/admin/").status_code == 302


def test_the_public_log_shows_corrections_and_nothing_personal(client, league, game):
    make_game(league, "Cedar", "Dogwood", 70, 40)
    page = client.get("/metro/corrections/").text
    assert "Ash 60, Birch 50" in page
    assert "Birch 60, Ash 50" in page
    everything = page + client.get("/metro/corrections/?format=csv").text
    assert not any(words in everything for words in ("volunteer", "by phone", "Cedar"))


def test_the_public_log_is_by_season_and_outlives_a_deleted_team(admin_client, client, league, game):
    make_season(league, 2026)
    Form(admin_client, change_url(game.away, "delete")).save()
    assert "No result of this season" in client.get("/metro/corrections/?season=2026").text
    page = client.get("/metro/corrections/?season=2025&page=x").text
    assert "(deleted team) at Ash" in page
    assert "Removed" in page


def test_a_merge_is_previewed_and_then_confirmed(admin_client, league, season, game):
    drop = make_team(season, "Ashe")
    make_game(league, "Ashe", "Cedar", 70, 40)
    action = {"action": "merge", "index": 0, "_selected_action": [game.home_id, drop.pk]}
    form = Form(admin_client, admin_client.post("/admin/rankings/team/", action).headers["Location"])
    assert "1 game moves to Ash" in form.text
    assert staff_client("change_team").post(form.url).status_code == 403
    form.save()
    assert Game.objects.of_team(game.home_id).count() == 2
    assert "Ashe merged into Ash" in admin_client.get(HISTORY).text


def test_a_merge_that_cannot_be_says_why(admin_client, game):
    stranger = make_team(make_season(make_league("other")), "Oak")
    for drop, words in [(game.away_id, "played each other"), (game.home_id, "two different"), (stranger.pk, "valid")]:
        assert words in admin_client.post(f"/desk/metro/merge/?keep={game.home_id}&drop={drop}").text
    assert Team.objects.count() == 3


def test_staff_who_may_not_delete_games_cannot_remove_them_by_revert_or_undo(league):
    load(league, HEADER, "2025-01-10,Ash,Elm,60,55")
    staff = staff_client("add_game", "change_game", "add_membership", "change_membership")
    assert staff.post(HISTORY, {"change": latest().pk}).status_code == 403
    assert staff.post(league.imports.get().get_absolute_url(), {"action": "undo"}).status_code == 403
    assert Game.objects.count() == 1


def test_a_scorekeeper_cannot_revert_the_whole_of_anothers_import(league):
    load(league, HEADER, "2025-01-10,Ash,Elm,60,55")
    assert scorekeeper(league).post(f"{HISTORY}saves/{latest().changeset_id}/", {"change": "all"}).status_code == 403


def test_a_coachs_bookmark_outlives_a_merge(admin_client, season, game):
    merge_teams(game.home, make_team(season, "Ashe"), AUTHOR)
    assert "Ash" in admin_client.get(reverse("desk_team", args=["metro", "ashe"])).text


def test_the_public_logs_csv_is_not_cut_to_a_page(client, league, game, monkeypatch):
    monkeypatch.setattr("rankings.web.records.corrections.ROWS_PER_PAGE", 1)
    game.home_score = 51
    save_games(league, [game], AUTHOR)
    assert len(client.get("/metro/corrections/?format=csv").text.splitlines()) == 3


def test_history_calls_a_forfeits_score_a_forfeit(admin_client, league, season):
    make_game(league, "Ash", "Birch", 2, 0)
    assert "Ash 2, Birch 0, Birch forfeited" in admin_client.get("/desk/metro/history/").text


def test_an_import_is_taken_back_whole_only_from_its_own_page(admin_client, league):
    load(league, HEADER, "2025-01-10,Ash,Elm,60,55")
    url = f"{HISTORY}saves/{latest().changeset_id}/"
    assert league.imports.get().get_absolute_url() in admin_client.get(url).text
    assert admin_client.post(url, {"change": "all"}).status_code == 403


def test_the_games_of_a_merge_cannot_be_reverted_together(admin_client, season, game):
    merge_teams(make_team(season, "Ashe"), game.home, Author(Source.MERGE))
    assert admin_client.post(f"{HISTORY}saves/{latest().changeset_id}/", {"change": "all"}).status_code == 403


def test_an_import_and_its_undoing_take_a_row_each_between_the_hand_edits(admin_client, league, game):
    load(league, HEADER, *(f"2025-01-{day},Oak,Pine,60,55" for day in range(10, 30)))
    record = league.imports.get()
    make_game(league, "Cedar", "Dogwood", 70, 40)
    undo(record)
    rows = [row.record for row in admin_client.get(HISTORY).context["table"].rows]
    assert [row["game"] for row in rows] == ["20 games", "Dogwood at Cedar", "20 games", *["Birch at Ash"] * 2]
    assert [rows[0]["change"], rows[2]["change"]] == [f"Undo {record.name}", record.name]
    assert admin_client.get(rows[2]["url"]).text.count("Added: ") == 20


def test_a_longer_history_takes_no_more_queries(admin_client, league, season, game):
    queries(admin_client, HISTORY)
    few = queries(admin_client, HISTORY)
    for one in play_round_robin(season)[:10]:
        save_games(league, [], AUTHOR, [one])
    assert queries(admin_client, HISTORY) == few
