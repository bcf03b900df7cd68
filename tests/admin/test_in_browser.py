"""The whole way from a person's keyboard to the public table, through a served site and a real Celery worker."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for

HEADER = "season,date,home,away,home_score,away_score\n"
TEAM_NAMES = "tbody .team a"


@pytest.fixture(params=["embedded", "redis"])
def broker(request, site):
    if request.param == "redis":
        site.env["REDIS_URL"] = request.getfixturevalue("redis_server").url


def load(site, *rows):
    file = site.folder / "games.csv"
    file.write_text(HEADER + "\n".join(rows))
    site.run("import_games", "metro", file, "--sport", "basketball")


def wait_for_order(page, url, names):
    def shown():
        page.goto(url)
        return page.locator(TEAM_NAMES).all_inner_texts() == names

    wait_for(shown, f"the table to read {names}")


def test_a_score_from_the_admin_and_then_one_from_a_command_reach_the_public_table(site, broker, page):
    site.run("migrate")
    load(site, "2025,2025-01-06,Ash,Birch,55,50", "2025,2025-01-07,Birch,Ash,,", "2025,2025-01-09,Ash,Birch,,")
    site.start()
    table = f"{site.url}/metro/?method=elo"
    wait_for_order(page, table, ["Ash", "Birch"])

    site.sign_in(page)
    page.get_by_role("navigation", name="Admin").get_by_role("link", name="Games").click()
    page.get_by_label("Away score: Ash at Birch, 2025-01-07").fill("40")
    page.keyboard.press("Tab")
    page.keyboard.type("55")
    page.keyboard.press("Enter")
    expect(page.locator(".messagelist")).to_contain_text("1 game was changed")
    wait_for_order(page, table, ["Birch", "Ash"])

    load(site, "2025,2025-01-09,Ash,Birch,90,40")
    wait_for_order(page, table, ["Ash", "Birch"])


def test_a_new_admin_follows_the_screens_from_an_empty_site_to_a_table(site, page):
    site.start().sign_in(page)
    today = dt.date.today()
    page.get_by_role("link", name="Set up a league").click()
    page.get_by_label("Name").fill("Valley Soccer")
    page.get_by_label("Sport").select_option("Soccer")
    page.get_by_label("First day").fill(str(today - dt.timedelta(days=30)))
    page.get_by_label("Last day").fill(str(today + dt.timedelta(days=30)))
    page.get_by_role("button", name="Create the league").click()

    page.get_by_role("link", name="Type the names").click()
    page.get_by_label("Add teams").fill("Ash\nBirch")
    page.get_by_role("button", name="Save the teams").click()

    page.get_by_role("link", name="Open the score desk").click()
    for name, text in {"away": "Birch", "away_score": "3", "home": "Ash", "home_score": "1"}.items():
        page.fill(f"#add-game [name={name}]", text)
    page.get_by_role("button", name="Add game").click()
    expect(page.locator("#games")).to_contain_text("Birch")

    page.get_by_role("link", name="Set-up", exact=True).click()
    page.get_by_role("link", name="See the rankings").click()
    wait_for_order(page, page.url, ["Birch", "Ash"])

    page.goto(f"{site.url}/admin/rankings/game/add/")
    page.get_by_label("Date:").fill(str(today + dt.timedelta(days=7)))
    for side, typed, suggestion in [("home", "bir", "Birch · Valley Soccer"), ("away", "as", "Ash · Valley Soccer")]:
        page.click(f".field-{side} .select2-selection")
        page.get_by_role("searchbox").fill(typed)
        page.locator(".select2-results").get_by_text(suggestion).click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("Ash at Birch")
