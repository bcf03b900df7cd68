import pytest

from tests.builders import make_game, play_round_robin, rated


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("width", [360, 1280])
def test_the_header_and_team_stay_in_view_and_the_page_never_scrolls_sideways(season, live_server, page, width):
    for number in range(40):
        make_game(season.league, f"Host {number}", f"Host {number + 1}", 70, 60 - number)
    rated(season)
    page.set_viewport_size({"width": width, "height": 640})
    page.goto(f"{live_server.url}/metro/?method=aasm_hca")
    row = page.locator("tbody tr").nth(30)
    row.locator("td").last.evaluate("cell => cell.scrollIntoView({block: 'center', inline: 'end'})")
    page.wait_for_function("() => Math.abs(document.querySelector('thead th').getBoundingClientRect().top) < 100")
    assert 0 <= row.locator("th").bounding_box()["x"] < width / 4
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.django_db(transaction=True)
def test_a_table_says_that_it_has_more_columns_only_while_it_does(season, live_server, page):
    play_round_robin(season)
    rated(season)

    def wait_for_cue(opacity):
        cue = "getComputedStyle(document.querySelector('.table'), '::before')"
        page.wait_for_function(f"() => {cue}.opacity == {opacity}")

    page.goto(f"{live_server.url}/metro/?method=aasm_hca")
    wait_for_cue(0)
    page.set_viewport_size({"width": 360, "height": 640})
    wait_for_cue(1)
    page.locator(".table-scroll").evaluate("region => region.scrollTo(region.scrollWidth, 0)")
    wait_for_cue(0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", ["last-week/", "teams/ash/rating/"])
def test_a_phone_shows_the_change_on_the_pages_that_are_about_it(season, live_server, page, path):
    play_round_robin(season)
    rated(season)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{live_server.url}/metro/{path}?method=elo")
    edge, column = page.locator(".table").bounding_box(), page.get_by_role("columnheader", name="Change").bounding_box()
    assert column["x"] + column["width"] <= edge["x"] + edge["width"]
