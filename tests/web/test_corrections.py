from rankings.models.history import Changeset, GameChange
from rankings.scores.merge import merge_teams
from rankings.scores.states import state_of
from rankings.scores.write import Author
from tests.builders import make_game
from tests.web.reading import download, words

PAGE = "/metro/corrections/"


def test_a_season_of_over_a_thousand_separate_corrections_is_paged_and_downloads_whole(client, league, season):
    game = make_game(league, "Ash", "Birch", 60, 50)
    saves = Changeset.objects.bulk_create(Changeset(league=league, source="desk") for _ in range(1100))
    was = state_of(game)
    GameChange.objects.bulk_create(
        GameChange(changeset=save, game=game, before=was, after=was | {"home_score": score}, is_correction=True)
        for score, save in enumerate(saves, 61)
    )
    assert [row["Now"] for row in download(client, PAGE)] == [f"Ash {score}, Birch 50" for score in range(1160, 60, -1)]
    last_page = words(client.get(PAGE, {"page": 6}))
    assert "Ash 160," in last_page
    assert "Ash 161," not in last_page


def test_a_result_that_a_merge_found_twice_is_said_to_count_still(client, league, season):
    first, second = (make_game(league, home, "Birch", 60, 50) for home in ("Ash", "Ash City"))
    merge_teams(first.home, second.home, Author("merge"))
    assert [row["Now"] for row in download(client, PAGE)] == ["Removed as a second copy. The first still counts"]
