import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rankings.models.outside import OutsideForecasts, OutsideRanking
from rankings.models.team import Team
from rankings.publishing.backtest import replayed
from rankings.publishing.outside import outsiders
from rankings.scores.teams import add_alias
from tests.builders import make_game, rated

HEADER = "date,home,away,source,home_margin,home_win_probability\n"
LINK = "https://example.org/picks"


@pytest.fixture
def upload(admin_client, league, season):
    """Ash and Birch play a doubleheader on November 4, and then Elm hosts Fir."""
    make_game(league, "Ash", "Birch", 70, 60)
    make_game(league, "Birch", "Ash", 55, 50, number=2)
    make_game(league, "Elm", "Fir", 40, 60, number=3)
    rated(season)

    def post(kind, text, **fields):
        data = {"league": league.pk, "url": LINK, "file": SimpleUploadedFile("file.csv", text.encode()), **fields}
        return admin_client.post(f"/admin/rankings/outside{kind}/add/", data, follow=True).text

    return post


def said(season):
    (outsider,) = outsiders(season, replayed(season, season.league.methods))
    return outsider.said


def test_forecasts_match_by_alias_with_either_side_first_and_a_doubleheader_in_turn(upload, season):
    rows = "2024-11-04,ASH,birch,Line,4,\n2024-11-04,Ash,Birch,Line,3,0.75\n2024-11-04,Elm,Fir,Line,0,0.4"
    assert "matches no team" not in upload("forecasts", HEADER + rows)
    assert said(season).margin.tolist() == [4, -3, 0]
    assert said(season).probability[1] == 0.25
    assert said(season).lean[2] < 0


def test_what_matches_nothing_is_listed_and_joins_once_it_has_an_alias(upload, season, client):
    page = upload("forecasts", HEADER + "2024-11-04,<Elm> HS,Fir,Line,-6,\n2024-11-05,Ash,Fir,Line,1,")
    assert "&lt;Elm&gt; HS" in page
    assert "Line 3: Fir at Ash on 2024-11-05" in page
    assert "&lt;Elm&gt; HS" in client.get("/metro/accuracy/outside/").text
    add_alias(Team.objects.get(name="Elm"), "<Elm> HS")
    assert said(season).margin[2] == -6


def test_a_later_file_overrides_an_earlier_one_game_by_game(upload, season, client):
    upload("forecasts", HEADER + "2024-11-04,Ash,Birch,Line,4,\n2024-11-04,Elm,Fir,Line,1,")
    upload("forecasts", HEADER + "2024-11-04,Elm,Fir,,-12,", source="Line")
    assert said(season).margin[[0, 2]].tolist() == [4, -12]
    page = client.get("/metro/accuracy/outside/").text
    assert f'<a href="{LINK}"><u>Line</u></a>' in page
    assert LINK in client.get("/metro/accuracy/").text
    assert "7.07" in page  # the root mean square of misses by 6 and 8


def test_a_ranking_joins_the_comparison_and_picks_the_following_weeks_games(upload, season, client):
    assert "Hogwarts" in upload("ranking", "team\nAsh\nHogwarts\nBirch\nFir", source="Poll", date="2024-11-03")
    page = client.get("/metro/comparison/").text
    assert LINK in page
    assert "Not matched to a rated team: Hogwarts" in page
    assert [str(lean) for lean in said(season).lean] == ["2.0", "-2.0", "nan"]


def test_a_ranking_never_picks_games_of_its_own_day_or_shows_before_it(upload, season, client):
    upload("ranking", "team\nAsh\nBirch", source="Poll", date="2024-11-04")
    assert [str(lean) for lean in said(season).lean] == ["nan"] * 3
    assert LINK not in client.get("/metro/comparison/?date=2024-11-03").text


def test_a_second_name_for_a_ranked_team_is_listed_and_the_better_rank_stands(upload, season):
    add_alias(Team.objects.get(name="Ash"), "Ash HS")
    assert "Ash HS" in upload("ranking", "rank,team\n9,Ash HS\n1,Ash\n4,Birch", source="Poll", date="2024-11-03")
    assert said(season).lean[0] == 3


def test_a_ranking_far_from_any_season_is_refused(upload):
    assert "not in or near any season" in upload("ranking", "team\nAsh", source="Poll", date="2042-11-03")


@pytest.mark.parametrize("url", ["javascript:alert(1)", "ftp://example.org/poll", ""])
def test_the_link_must_be_a_web_address(upload, url):
    assert "errorlist" in upload("ranking", "team\nAsh", source="Poll", date="2024-11-03", url=url)
    assert not OutsideRanking.objects.exists()


def test_a_bad_row_is_named_and_nothing_is_saved(upload):
    assert "Line 3: the margin" in upload("forecasts", HEADER + "2024-11-04,Elm,Fir,x,1,\n2024-11-04,Ash,Birch,x,big,")
    assert not OutsideForecasts.objects.exists()
