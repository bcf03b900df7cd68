import pytest

from rankings.models.game import Game
from rankings.models.imports import Feed, HeldChange
from rankings.scores.importing.tasks import sweep_imports
from rankings.scores.merge import merge_teams
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_game
from tests.scores.importing.files import HEADER, games, load

WRONG, RIGHT, NEXT = "2025-01-10,Ash,Elm,55,60", "2025-01-10,Ash,Elm,65,60", "2025-01-11,Ash,Fir,7,5"
PAGE = "/desk/metro/import/feed/"


@pytest.fixture
def publish(league, web, settings):
    """Puts rows on the web and lets the feed's time come."""
    settings.FEED_ALLOW_PRIVATE = True
    Feed.objects.create(league=league, url=f"{web.url}/sheet")

    def publish(*rows, header=HEADER):
        web.pages["/sheet"] = "\n".join([header, *rows]).encode()
        Feed.objects.update(due_at=None)
        sweep_imports()
        return Feed.objects.get()

    return publish


def correct(league, **facts):
    game = Game.objects.get(date="2025-01-10")
    vars(game).update(facts)
    save_games(league, [game], AUTHOR)


def test_a_feed_is_imported_when_it_is_due_and_not_before(league, web, publish):
    assert publish(WRONG).failure == ""
    sweep_imports()
    assert len(web.requests) == 1
    publish(RIGHT)
    publish(RIGHT)
    assert games(league) == [RIGHT]
    assert [record.source for record in league.imports.all()] == ["feed", "feed"]


def test_a_private_address_fails_by_default(publish, settings, web):
    settings.FEED_ALLOW_PRIVATE = False
    assert "private address" in publish(RIGHT).failure
    assert web.requests == []


def test_a_failure_shows_to_the_admin_until_a_check_works(league, publish, admin_client):
    publish(RIGHT, "2025-01-11,Ash,Fir,7,")
    assert "Line 3: one score is missing" in admin_client.get(PAGE).text
    assert games(league) == []
    assert "web page" in publish(header="<!DOCTYPE html><title>Sign in</title>").failure
    assert publish(RIGHT).failure == ""


def test_a_change_that_would_undo_a_correction_waits_while_the_rest_goes_in(league, publish, admin_client):
    publish(WRONG)
    correct(league, home_score=65)
    publish(WRONG, NEXT)
    assert games(league) == [RIGHT, NEXT]
    assert "Elm 60 at Ash 55" in admin_client.get(PAGE).text
    admin_client.post(PAGE, {"accept": HeldChange.objects.get().pk})
    assert games(league) == [WRONG, NEXT]
    assert not publish(WRONG, NEXT).held_changes.exists()


def test_a_dismissed_change_is_not_raised_again_and_goes_when_the_feed_agrees(league, publish, admin_client):
    publish(WRONG)
    correct(league, home_score=65)
    admin_client.post(PAGE, {"dismiss": publish(WRONG).held_changes.get().pk})
    assert publish(WRONG).held_changes.get().dismissed
    assert not publish(RIGHT).held_changes.exists()


def test_a_game_deleted_by_hand_does_not_come_back_unasked(league, publish):
    publish(WRONG)
    save_games(league, [], AUTHOR, deleted=[Game.objects.get()])
    assert publish(WRONG).held_changes.get().before is None
    assert games(league) == []


def test_a_game_scheduled_by_hand_takes_its_score_from_the_feed(season, publish):
    make_game(season.league, "Ash", "Elm")
    assert not publish("2024-11-04,Ash,Elm,7,5").held_changes.exists()
    assert games(season.league, "home_score") == ["7"]


def test_an_admin_sets_up_and_removes_a_feed(league, admin_client):
    assert "Enter a valid URL" in admin_client.post(PAGE, {"save": "", "url": "ftp://sheet.test/", "minutes": 15}).text
    admin_client.post(PAGE, {"save": "", "url": "https://sheet.test/games.csv", "minutes": 60})
    assert Feed.objects.get(league=league).minutes == 60
    admin_client.post(PAGE, {"remove": ""})
    assert not Feed.objects.exists()


def test_a_correction_made_by_import_is_protected_but_a_first_load_is_not(league, publish):
    load(league, HEADER, WRONG, "2025-01-11,Ash,Fir,6,5")
    load(league, HEADER, RIGHT)
    assert publish(WRONG, NEXT).held_changes.count() == 1
    assert games(league) == [RIGHT, NEXT]


def test_a_result_that_the_sheet_moves_to_another_day_waits_and_is_moved_from_the_inbox(league, publish, admin_client):
    publish(RIGHT, NEXT)
    moved = RIGHT.replace("01-10", "01-20")
    held = publish(moved, NEXT).held_changes.get()
    assert games(league) == [RIGHT, NEXT]
    assert "seems to have moved a game" in admin_client.get("/desk/metro/inbox/").text
    admin_client.post("/desk/metro/inbox/", {"kind": "feed", "key": f"held-{held.pk}", "fix": "accept"})
    assert games(league) == [NEXT, moved]
    assert not publish(moved, NEXT).held_changes.exists()


def test_a_waiting_change_can_be_accepted_after_its_team_is_merged(league, publish, admin_client):
    publish(WRONG, NEXT)
    correct(league, home_score=65)
    held = publish(WRONG, NEXT).held_changes.get()
    merge_teams(league.teams.get(name="Fir"), league.teams.get(name="Elm"), AUTHOR)
    admin_client.post(PAGE, {"accept": held.pk})
    assert games(league) == [WRONG.replace("Elm", "Fir"), NEXT]
