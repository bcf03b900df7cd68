import io

import pytest
from django.core.management import CommandError, call_command

from rankings.models.game import Game
from rankings.models.league import League
from tests.scores.importing.files import HEADER, games

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text(f"{HEADER}\n2025-01-10,Springfield,Elm,60,55\n2025-01-11,Springfeild,Elm,,\n")
    return path


def test_sport_creates_the_league_and_warnings_stay_off_standard_output(file):
    out, err = run("import_games", "metro", file, "--sport", "basketball")
    assert out == "Games: 2 new, 0 changed, 0 unchanged, 0 skipped. Teams: 3 new.\n"
    assert "Springfeild" in err
    exported = run("export_games", "metro")[0].splitlines()
    assert exported[0].startswith("season,date,home,away,home_score,away_score,neutral,overtimes,stage,game,time,")
    assert exported[1].startswith("2025,2025-01-10,Springfield,Elm,60,55,0,0,regular,1,,final")
    assert run("export_games", "metro", "--teams")[0].splitlines()[1].startswith("2025,Elm,,,1")


def test_a_dry_run_or_a_bad_row_leaves_not_even_the_league(file):
    assert "2 new" in run("import_games", "metro", file, "--sport", "basketball", "--dry-run")[0]
    with pytest.raises(CommandError, match="Line 2: No volleyball match can end 60-55"):
        run("import_games", "metro", file, "--sport", "volleyball")
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("slug", "options", "cause"),
    [
        ("metro", ["--sport", "soccer"], "is a basketball league"),
        ("other", [], "Add --sport"),
        ("admin", ["--sport", "soccer"], "cannot be a league's address"),
        ("metro", ["--teams", "missing.csv"], "Cannot read missing.csv"),
        ("metro", ["--columns", "date=1,home=2,away=9"], 'no column "9"'),
        ("metro", ["--season", "2019"], "cannot be in the 2019 season"),
    ],
)
def test_a_wrong_argument_gets_a_plain_message(league, file, slug, options, cause):
    with pytest.raises(CommandError, match=cause):
        run("import_games", slug, file, *options)


def test_a_question_names_the_option_that_answers_it(league, file):
    file.write_text("date,home,away\n3/4/2025,Ash,Elm")
    with pytest.raises(CommandError, match="--date-order"):
        run("import_games", "metro", file)
    run("import_games", "metro", file, "--date-order", "day-first")
    assert games(league, "date") == ["2025-04-03"]


CFB = "--columns=date=3,time=4,winner=6,winner_score=7,site=8,loser=9,loser_score=10"
GERMAN = "--columns=date=Datum,home=Heim,away=Gast,score=Ergebnis"
FEUERBACH = "2023-10-08,Sportvg Feuerbach 3,SG Schorndorf,29,60"


@pytest.mark.parametrize(
    ("name", "sport", "options", "played", "scheduled", "game"),
    [
        ("massey_men_2019.txt", "basketball", [], 6048, 0, "2018-11-06,South Florida,Alabama A&M,80,63"),
        ("nba2014_month_rows.csv", "basketball", [], 1230, 0, "2013-10-29,Indiana Pacers,Orlando Magic,97,87"),
        ("epl2022_fixturedownload.csv", "soccer", [], 104, 276, "2022-08-05,Crystal Palace,Arsenal,0,2"),
        ("mls2016_team_log.csv", "soccer", ["--season=2016"], 34, 0, "2016-03-06,CHI,NYCFC,3,4"),
        ("missouri_hs_football_2013.csv", "football", [], 1751, 0, "2013-08-29,Cole Camp,Skyline,0,47"),
        ("cfb2019_winner_loser_noheader.csv", "football", [CFB], 847, 0, "2019-08-24,Florida,Miami (FL),24,20"),
        ("german_amateur_basketball.csv", "basketball", [GERMAN], 72, 0, FEUERBACH),
    ],
)
def test_real_files_give_their_known_results(real_data, name, sport, options, played, scheduled, game):
    run("import_games", "wild", real_data / "wild" / name, "--sport", sport, *options)
    assert [Game.objects.filter(status=status).count() for status in ("final", "scheduled")] == [played, scheduled]
    assert game in games(League.objects.get())


def test_a_real_workbook_without_dates_is_refused(real_data):
    with pytest.raises(CommandError, match="no dates"):
        run("import_games", "wild", real_data / "wild" / "serieb_sheet_per_round.xlsx", "--sport", "soccer")
