import datetime as dt

import pytest
from django.contrib.auth.models import User

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.models.people import Coach
from rankings.models.team import Team, name_key
from rankings.scores.merge import merge_teams
from rankings.scores.revert import revert
from rankings.scores.write import RefusedError, save_games
from tests.builders import AUTHOR, OPENING_DAY, by_name, make_game, make_season, make_team, rated

LATER = OPENING_DAY + dt.timedelta(days=1)


@pytest.fixture
def keep(season):
    return make_team(season, "Ash")


@pytest.fixture
def drop(season):
    return make_team(season, "Ashe", division="D2")


def test_the_merged_team_is_rated_on_the_games_of_both(league, season, keep, drop):
    make_game(league, "Ash", "Birch", 60, 50)
    make_game(league, "Birch", "Ashe", 50, 70, LATER)
    rated(season)
    merge_teams(keep, drop, AUTHOR)
    ranking = rated(season)
    assert by_name(ranking, ranking.values("asm")) == {"Ash": 15, "Birch": -15}
    assert ranking.listings[keep.pk].division == "D2"
    assert league.team_ids_by_name()[name_key("Ashe")] == keep.pk
    assert not GameChange.objects.filter(is_correction=True).exists()


def test_old_links_survive_two_merges(client, season, keep, drop):
    final = make_team(season, "Ash Valley")
    merge_teams(keep, drop, AUTHOR)
    merge_teams(final, keep, AUTHOR)
    for slug in ("ash", "ashe"):
        assert client.get(f"/metro/teams/{slug}/").headers["Location"] == "/metro/teams/ash-valley/"


@pytest.mark.parametrize(
    ("kept", "dropped"), [((60, 50), (50, 60)), ((60, 50), (None, None)), ((None, None), (50, 60))]
)
def test_a_game_entered_under_both_names_counts_once_with_its_result(league, season, keep, drop, kept, dropped):
    make_game(league, "Ash", "Birch", *kept)
    make_game(league, "Birch", "Ashe", *dropped)
    merge_teams(keep, drop, AUTHOR)
    assert Game.objects.count() == 1
    assert rated(season).values("asm").tolist() == [10, -10]


def test_clashes_are_explained_and_nothing_changes(league, keep, drop):
    make_game(league, "Ash", "Birch", 60, 50)
    make_game(league, "Ashe", "Birch", 50, 60)
    make_game(league, "Ash", "Ashe", date=LATER)
    with pytest.raises(RefusedError, match=r"different results.*played each other"):
        merge_teams(keep, drop, AUTHOR)
    assert Game.objects.of_team(drop.pk).count() == 2


def test_coaches_move_and_one_of_both_teams_is_kept_once(keep, drop):
    both, one = User.objects.create_user("both"), User.objects.create_user("one")
    Coach.objects.bulk_create([Coach(user=both, team=keep), Coach(user=both, team=drop), Coach(user=one, team=drop)])
    merge_teams(keep, drop, AUTHOR)
    assert sorted(keep.coaches.values_list("user__username", flat=True)) == ["both", "one"]
    assert list(Team.objects.all()) == [keep]


@pytest.mark.parametrize(("keep_past_names", "shown"), [(True, "Old Ash"), (False, "Ash")])
def test_a_season_that_only_one_played_may_keep_its_name(league, keep, keep_past_names, shown):
    earlier = make_season(league, 2024)
    merge_teams(keep, make_team(earlier, "Old Ash"), AUTHOR, keep_past_names)
    assert rated(earlier).listings[keep.pk].name == shown


def test_a_change_from_before_the_merge_can_still_be_reverted(league, keep, drop):
    game = make_game(league, "Ashe", "Birch", 60, 50)
    game.home_score = 6
    mistake = save_games(league, [game], AUTHOR)
    merge_teams(keep, drop, AUTHOR)
    revert(league, mistake.changes.all(), AUTHOR)
    assert Game.objects.values_list("home", "home_score").get() == (keep.pk, 60)


@pytest.mark.parametrize(("flagged", "is_rated"), [(False, False), (True, True)])
def test_an_outside_opponent_stays_unrated_unless_nobody_had_decided(season, drop, flagged, is_rated):
    keep = make_team(season, "Ash", rated=False, needs_review=flagged)
    merge_teams(keep, drop, AUTHOR)
    assert keep.memberships.get().rated == is_rated


def test_a_game_deleted_before_the_merge_comes_back_under_the_team_that_remains(league, keep, drop):
    deletion = save_games(league, [], AUTHOR, [make_game(league, "Ashe", "Birch", 60, 50)])
    merge_teams(keep, drop, AUTHOR)
    assert [change.after["home_id"] for change in GameChange.objects.filter(before__isnull=True)] == [keep.pk]
    revert(league, deletion.changes.all(), AUTHOR)
    assert Game.objects.get().home == keep
