import datetime as dt

from tests.builders import make_game, play_round_robin, rated
from tests.web.reading import column, download, words


def test_each_team_is_set_against_seven_days_before(triangle, client):
    rows = download(client, "/metro/last-week/", method="aasm_hca")
    assert column(rows, "Week before") == {"Ash": 10, "Birch": 0, "Cedar": -10}
    # By symmetry Ash falls as far as Cedar rises: x minimises 4 x² + 2 (2x)² + (32 - 2x)², so x = 4.
    assert column(rows, "Change") == {"Ash": -4, "Birch": 0, "Cedar": 4}
    assert column(rows, "Week’s wins") == {"Ash": 0, "Birch": 0, "Cedar": 1}


def test_the_biggest_moves_come_with_their_games(triangle, client):
    page = words(client.get("/metro/last-week/?method=aasm_hca"))
    assert "Biggest risers +4.00 Cedar Still No. 3 W 70–58 vs Ash Biggest fallers" in page
    assert "Biggest fallers −4.00 Ash Still No. 1 L 58–70 vs Cedar Every team" in page


def test_a_provisional_table_names_no_risers(league, season, client):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    page = words(client.get("/metro/last-week/?method=elo"))
    assert "Biggest risers" not in page
    assert "no longer provisional" in page


def test_joining_the_main_group_is_not_counted_as_a_fall(league, season, client):
    play_round_robin(season)
    make_game(league, "Yew", "Zelkova", 70, 50, dt.date(2024, 12, 1))
    make_game(league, "Fir", "Yew", 70, 50, dt.date(2024, 12, 20))
    rated(season)
    places = column(download(client, "/metro/last-week/", method="aasm_hca"), "Places")
    assert (places["Yew"], places["Ash"]) == (None, 0)
