import datetime as dt

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from rankings.models.game import Game
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_game, make_league, make_season, play_round_robin, rated
from tests.desk.people import PASSWORD, scorekeeper
from tests.processes import wait_for

FRIDAY = dt.date(2025, 2, 7)
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def sign_in(page):
    page.fill("[name=username]", "keeper")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")


@pytest.fixture
def desk(page, live_server, transactional_db):
    """Fir at Ash, Elm at Birch and Dogwood at Cedar, with the cursor in the first box."""
    season = make_season(make_league())
    play_round_robin(season)
    for home, away in (("Ash", "Fir"), ("Birch", "Elm"), ("Cedar", "Dogwood")):
        make_game(season.league, home, away, date=FRIDAY)
    rated(season)
    scorekeeper(season.league)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{live_server.url}/desk/metro/scores/?date={FRIDAY}")
    sign_in(page)
    page.wait_for_selector(".scripted")
    page.locator(".box").first.focus()
    yield page
    assert errors == []


def press(page, keys):
    for index, text in enumerate(keys.replace("\t", "|Tab|").replace("\n", "|Enter|").split("|")):
        (page.keyboard.press if index % 2 else page.keyboard.type)(text)


def friday():
    games = Game.objects.filter(date=FRIDAY).order_by("pk")
    return list(games.values_list("away_score", "home_score", "overtimes", "status"))


def expect_in(page, progress):
    expect(page.locator("#progress")).to_have_text(f"{progress} in")


def test_a_night_goes_in_by_keyboard_alone(desk):
    press(desk, "50\t70\n60\t62 ot\np\n")
    expect_in(desk, "3 of 3")
    press(desk, "+Fir\t41\tElm\t45\n")
    expect_in(desk, "4 of 4")
    assert friday() == [(50, 70, 0, "final"), (60, 62, 1, "final"), (None, None, 0, "postponed"), (41, 45, 0, "final")]
    expect(desk.get_by_label("Away team")).to_be_focused()


def test_a_game_is_found_by_team_and_the_cursor_returns_to_the_search(desk):
    press(desk, "/dog\n55\t57\nelm\n50\t60\n")
    expect_in(desk, "2 of 3")
    assert [game[:2] for game in friday()] == [(None, None), (50, 60), (55, 57)]


def test_a_half_typed_score_that_a_search_hides_is_counted_as_not_saved(desk):
    press(desk, "50/dog")
    expect(desk.locator("#attention")).to_have_text("1 not saved")
    desk.locator("#attention").click()
    expect(desk.locator(".box").first).to_be_focused()


def test_a_question_does_not_interrupt_typing_and_escape_goes_to_it(desk):
    press(desk, "90\t40\n50\t60\n")
    expect_in(desk, "1 of 3")
    expect(desk.get_by_text("Are the scores swapped?")).to_be_visible()
    press(desk, "|Escape|\n")
    expect_in(desk, "2 of 3")
    assert friday()[0] == (40, 90, 0, "final")
    expect(desk.locator(".box").first).to_have_value("40")


def test_a_conflict_is_shown_and_nothing_is_overwritten(desk):
    game = Game.objects.filter(date=FRIDAY).earliest("pk")
    game.home_score, game.away_score = 71, 50
    save_games(game.season.league, [game], AUTHOR)
    press(desk, "50\t70\n")
    expect(desk.get_by_text("It now reads: Fir 50 at Ash 71")).to_be_visible()
    desk.get_by_text("Keep theirs").click()
    expect(desk.locator(".box").nth(1)).to_have_value("71")
    assert friday()[0][:2] == (50, 71)


def test_a_save_whose_answer_is_lost_is_sent_again_and_a_correction_follows_without_conflict(desk):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    desk.route("**/scores/*", lose_the_answer)
    press(desk, "50\t70\n")
    expect(desk.locator("#offline")).to_be_visible()
    press(desk, "|ArrowUp|51\n")
    desk.unroute_all(behavior="wait")
    desk.evaluate("dispatchEvent(new Event('online'))")
    expect(desk.locator("#progress")).to_have_text("1 of 3 in", timeout=10_000)
    assert friday()[0][:2] == (51, 70)


def test_what_was_typed_offline_survives_a_reload(desk):
    desk.route("**/scores/*", lambda route: route.abort() if route.request.method == "POST" else route.fallback())
    press(desk, "50\t70\n")
    expect(desk.locator("#offline")).to_be_visible()
    desk.reload()
    desk.unroute_all(behavior="wait")
    expect(desk.locator(".box").nth(1)).to_have_value("70")
    assert friday()[0][:2] == (None, None)
    press(desk, "|Escape|\n")
    expect_in(desk, "1 of 3")


def test_a_score_typed_after_the_session_ended_is_saved_on_signing_in_again(desk):
    Session.objects.all().delete()
    press(desk, "50\t70\n")
    with desk.context.expect_page() as opened:
        desk.get_by_text("Sign in again in a new tab").click()
    sign_in(opened.value)
    opened.value.wait_for_url("**/desk/")
    desk.evaluate("dispatchEvent(new Event('focus'))")
    expect_in(desk, "1 of 3")
    assert friday()[0][:2] == (50, 70)


def test_on_a_phone_moving_to_the_next_game_saves_and_a_forfeit_is_a_tap(desk, browser):
    with browser.new_context(storage_state=desk.context.storage_state(), **PHONE) as context:
        phone = context.new_page()
        phone.goto(desk.url)
        for box, score in enumerate(("50", "70", "")):
            phone.locator(".box").nth(box).tap()
            phone.keyboard.type(score)
        phone.get_by_role("button", name="Elm forfeits").tap()
        expect_in(phone, "2 of 3")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert friday()[:2] == [(50, 70, 0, "final"), (None, None, 0, "forfeit")]


def test_a_coachs_report_reaches_the_public_table(site, page, browser, tmp_path):
    schedule = tmp_path / "games.csv"
    schedule.write_text("date,home,away,home_score,away_score\n2025-01-10,Ash,Cedar,60,50\n2025-01-17,Ash,Birch,,\n")
    site.run("migrate")
    site.run("import_games", "metro", schedule, "--sport", "basketball")
    site.start().sign_in(page)
    page.goto(f"{site.url}/desk/metro/people/")
    page.get_by_label("The coach’s team").select_option(label="Ash")
    page.get_by_text("Make a link").click()
    with browser.new_context(**PHONE) as context:
        phone = context.new_page()
        phone.goto(page.locator(".invitation").inner_text())
        for name, text in {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}.items():
            phone.fill(f"[name={name}]", text)
        phone.get_by_text("Make my account").tap()
        phone.get_by_text("Report the score").tap()
        phone.get_by_label("Ash (points)").fill("61")
        phone.get_by_label("Birch (points)").fill("48")
        phone.get_by_text("Send the report").tap()
        expect(phone.get_by_text("Waiting")).to_be_visible()

        def ashs_row():
            phone.goto(f"{site.url}/metro/")
            return " ".join(phone.locator("tr", has_text="Ash").all_inner_texts())

        wait_for(lambda: "1–0" in ashs_row(), "the first table")
        page.get_by_role("link", name="Inbox").click()
        page.get_by_role("button", name="Approve").click()
        wait_for(lambda: "2–0" in ashs_row(), "the reported win")
