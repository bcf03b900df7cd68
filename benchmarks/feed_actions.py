"""What an admin does about a feed. It is switched off, so nothing is fetched."""

from benchmarks.browser import Action, Browser
from benchmarks.desk_actions import check, new_name, played_game
from rankings.models.imports import Feed, HeldChange
from rankings.scores.states import state_of

PAGE = "/desk/{league}/import/feed/"


def saving_a_feed(browser: Browser) -> None:
    url = f"https://example.org/{new_name()}.csv"
    browser.post(PAGE, {"url": url, "minutes": 15, "save": ""})
    assert Feed.objects.get(league=browser.league, enabled=False).url == url


def _held(browser: Browser) -> HeldChange:
    game = played_game(browser)
    ours, feed = state_of(game), Feed.objects.get(league=browser.league)
    return feed.held_changes.create(game=game, before=ours, after=ours | {"home_score": 73})


def taking_the_feeds_score(browser: Browser) -> None:
    browser.post(PAGE, {"accept": (held := _held(browser)).pk})
    check(held.game, home_score=73)


def dismissing_the_feeds_score(browser: Browser) -> None:
    browser.post(PAGE, {"dismiss": (held := _held(browser)).pk})
    assert HeldChange.objects.get(pk=held.pk).dismissed


ACTIONS: list[Action] = [saving_a_feed, taking_the_feeds_score, dismissing_the_feeds_score]  # the first makes it
