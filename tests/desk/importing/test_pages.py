import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from rankings.models.imports import Import
from rankings.models.people import Scorekeeper
from rankings.scores.importing.tasks import sweep_imports
from tests.builders import make_league
from tests.scores.importing.files import HEADER, games, load, teams

START = "/desk/metro/import/"
RESULT = "2025-01-10,Springfield,Elm,60,55"


def paste(client, *lines):
    """Returns the import's address."""
    return client.post(START, {"pasted": "\n".join(lines)}).url


def press(client, url, action, **fields):
    return client.post(url, {"action": action, **fields}, follow=True).text


@pytest.fixture
def keeper(client, league, django_user_model):
    user = django_user_model.objects.create_user("keeper")
    Scorekeeper.objects.create(user=user, league=league)
    client.force_login(user)
    return client


def test_a_preview_writes_nothing_and_shows_names_as_text(league, admin_client):
    page = admin_client.get(paste(admin_client, "Week 1", HEADER, "2025-01-10,<b>Ash</b>,Elm,60,55")).text
    assert "Elm 55 at &lt;b&gt;Ash&lt;/b&gt; 60" in page
    assert "<b>Ash" not in page
    assert "A title above the table" in page
    assert not league.teams.exists()


def test_an_uploaded_file_with_its_team_list_is_imported_once_however_often_pressed(league, admin_client):
    files = {"file": f"{HEADER}\n{RESULT}", "teams": "team\nElm"}
    url = admin_client.post(
        START, {name: SimpleUploadedFile("a.csv", text.encode()) for name, text in files.items()}
    ).url
    press(admin_client, url, "import")
    assert "Imported." in press(admin_client, url, "import")
    assert (games(league), teams(league)) == ([RESULT], ["Elm,1", "Springfield,0"])
    assert league.changesets.get().username == "admin"


def test_questions_are_asked_one_after_another(league, admin_client):
    url = paste(admin_client, "Datum\tGast\tHeim", "3/4/2025\tElm\tAsh")
    assert "Gast · Elm" in admin_client.get(url).text
    assert "two columns" in press(admin_client, url, "answer", column_1="date", column_2="date")
    assert "Which comes first" in press(admin_client, url, "answer", column_1="date", column_2="away", column_3="home")
    press(admin_client, url, "answer", date_order="day-first")
    press(admin_client, url, "import")
    assert games(league, "date,home") == ["2025-04-03,Ash"]


def test_a_confirmed_spelling_is_previewed_again_before_it_is_saved(league, admin_client):
    load(league, HEADER, RESULT)
    url = paste(admin_client, HEADER, "2025-01-10,Springfeild,Elm,61,55")
    assert "Was: Elm 55 at Springfield 60" in press(admin_client, url, "import", alias="Springfeild")
    assert games(league) == [RESULT]
    press(admin_client, url, "import")
    assert games(league) == ["2025-01-10,Springfield,Elm,61,55"]


def test_ticked_outsiders_come_in_unrated(league, admin_client):
    load(league, HEADER, RESULT, "2025-01-11,Ash,Elm,7,5")
    press(admin_client, paste(admin_client, "team", "Elm"), "import", outsider="Ash")
    assert teams(league) == ["Ash,0", "Elm,1", "Springfield,1"]


def test_a_score_entered_after_the_preview_is_not_overwritten_unseen(league, admin_client):
    url = paste(admin_client, HEADER, "2025-01-10,Springfield,Elm,1,55")
    load(league, HEADER, RESULT)
    assert "changed after your preview" in press(admin_client, url, "import")
    assert games(league) == [RESULT]


def test_a_large_file_shows_progress_and_outlives_a_lost_message_and_a_dead_worker(league, admin_client):
    url = paste(admin_client, f"{HEADER},notes", f"{RESULT},{'x' * 70_000}")
    response = admin_client.get(url)
    assert "<progress" in response.text
    assert response["Refresh"] == "1"
    sweep_imports()
    press(admin_client, url, "import")
    Import.objects.update(claimed_at=timezone.now())
    sweep_imports()
    assert games(league) == []
    Import.objects.update(claimed_at=timezone.now() - dt.timedelta(minutes=2))
    sweep_imports()
    assert games(league) == [RESULT]


def test_a_small_import_is_undone_at_once_in_the_name_of_whoever_asked(league, admin_client):
    load(league, HEADER, RESULT)
    assert "1 new, 0 changed" in admin_client.get(START).text
    assert "was undone" in press(admin_client, league.imports.get().get_absolute_url(), "undo")
    assert (games(league), league.changesets.latest("pk").username) == ([], "admin")


def test_a_large_import_is_undone_by_the_worker(league, admin_client):
    load(league, HEADER, *(f"2025-01-10,Host {number},Guest {number},60,55" for number in range(41)))
    url = league.imports.get().get_absolute_url()
    assert "<progress" in press(admin_client, url, "undo")
    assert len(games(league)) == 41
    sweep_imports()
    assert "was undone" in admin_client.get(url).text
    assert (games(league), league.teams.count(), league.changesets.latest("pk").username) == ([], 0, "admin")


def test_an_undo_that_is_refused_says_why_and_can_be_tried_again(league, admin_client):
    load(league, HEADER, RESULT)
    load(league, HEADER, "2025-01-10,Springfield,Elm,61,55")
    later, earlier = (record.get_absolute_url() for record in league.imports.all())
    assert "changed since. Revert that first: Elm at Springfield, 2025-01-10." in press(admin_client, earlier, "undo")
    press(admin_client, later, "undo")
    assert "was undone" in press(admin_client, earlier, "undo")
    assert games(league) == []


def test_history_offers_to_undo_an_import_only_while_it_stands(league, admin_client):
    load(league, HEADER, RESULT)
    record = league.imports.get()
    history = f"/desk/{league.slug}/history/saves/{record.changeset_id}/"
    assert "undo the import" in admin_client.get(history).text
    press(admin_client, record.get_absolute_url(), "undo")
    assert "undo the import" not in admin_client.get(history).text
    assert ">Restore<" not in admin_client.get(f"/desk/{league.slug}/history/").text  # its teams went with it


def test_a_failure_part_way_through_undoing_leaves_the_import_whole(league, admin_client, monkeypatch):
    load(league, HEADER, RESULT)
    monkeypatch.setattr("rankings.scores.importing.undo.mark_stale", lambda *args: 1 / 0)
    assert "Nothing was undone" in press(admin_client, league.imports.get().get_absolute_url(), "undo")
    assert (games(league), league.imports.get().state) == ([RESULT], "done")


def test_the_columns_can_be_chosen_from_a_preview_but_not_for_an_unreadable_file(league, admin_client):
    assert "home · Springfield" in admin_client.get(paste(admin_client, HEADER, RESULT) + "?columns").text
    page = admin_client.get(paste(admin_client, HEADER, '2025-01-10,"Ash') + "?columns").text
    assert "never closed" in page
    assert "column_1" not in page


def test_a_failure_part_way_through_saving_leaves_nothing(league, admin_client, monkeypatch):
    url = paste(admin_client, HEADER, RESULT)
    monkeypatch.setattr("rankings.scores.importing.apply.save_games", lambda *args: 1 / 0)
    assert "nothing was saved" in press(admin_client, url, "import")
    assert not league.teams.exists()
    assert not league.seasons.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "Choose a file"), ({"pasted": "x", "season": "99999"}, "less than"), ({"pasted": "hello"}, "no dates")],
)
def test_bad_input_gets_its_cause(league, admin_client, fields, cause):
    assert cause in admin_client.post(START, fields, follow=True).text


def test_a_scorekeeper_imports_games_but_not_teams(league, season, keeper):
    assert "only an admin" in keeper.get(paste(keeper, "season,team,rated", "2025,Elm,0")).text
    press(keeper, paste(keeper, HEADER, RESULT), "import")
    assert games(league) == [RESULT]


def test_a_scorekeeper_cannot_touch_other_leagues_imports_or_the_feed(league, keeper):
    make_league("other")
    load(league, HEADER, RESULT)
    assert keeper.get("/desk/other/import/").status_code == 403
    assert keeper.get(f"{START}feed/").status_code == 403
    assert keeper.post(league.imports.get().get_absolute_url(), {"action": "undo"}).status_code == 404
    assert games(league) == [RESULT]
