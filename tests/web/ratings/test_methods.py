import pytest

from rankings.engine.sports import SPORTS
from tests.builders import make_league
from tests.web.reading import column, download, words

PAGE = "/metro/methods/"


def test_the_elo_example_is_worked_with_the_leagues_settings(db, client):
    make_league(elo_cap=12, elo_k=60, elo_divisor=200, elo_carry_over=0.6)
    page = words(client.get(PAGE))
    assert "actual = (capped margin + 12) ÷ (2 × 12)" in page
    assert "÷ 200" in page
    assert "It loses 48–60, an actual share of 0.000" in page
    assert "change = 60 × (0.000 −" in page
    assert "finished at 1100 in a division averaging 1000 opens at 1060" in page


@pytest.mark.parametrize("sport", SPORTS)
def test_in_every_sport_the_example_shows_prediction_and_reward_disagreeing(db, client, sport):
    make_league(sport=sport)
    assert download(client, PAGE, table="example-aasm_hca")[0]["Team"] == "South"
    resume = download(client, PAGE, table="example-colley")
    # A round robin of four gives Colley ratings of 1/2 + (wins - losses) / 12.
    assert column(resume, "Colley") == pytest.approx(
        {"North": 3 / 4, "South": 7 / 12, "East": 5 / 12, "West": 1 / 4}, abs=1e-4
    )
    assert resume[0]["RPI"] == max(row["RPI"] for row in resume)


def test_the_sums_in_the_examples_add_up(league, client):
    context = client.get(PAGE).context
    south = context["teams"]["South"]
    assert south["asm"] + south["sos"] + context["home_share"] == pytest.approx(south["aasm_hca"])
    parts = download(client, PAGE, table="game-ratings")
    mean = sum(float(part["Game rating"]) * float(part["Weight"]) for part in parts)
    assert mean == pytest.approx(south["power"], abs=0.01)


def test_the_page_shows_powers_constants_and_gives_credit(triangle, client):
    page = words(client.get(PAGE))
    for phrase in ("Half-life", "in use on Nov 12, 2024", "They predict", "They reward", "Cheong", "entertainment"):
        assert phrase in page


def test_a_hidden_method_is_not_described(db, client):
    make_league(hidden_methods=["elo"])
    assert "game power" not in words(client.get(PAGE))
