import datetime as dt

from playwright.sync_api import expect

from tests.processes import wait_for
from tests.scores.importing.files import HEADER

WORKER_MILLISECONDS = 60_000


def test_a_file_is_previewed_imported_by_the_worker_published_and_undone(site, page, tmp_path):
    first, large = tmp_path / "first.csv", tmp_path / "large.csv"
    first.write_text(f"{HEADER}\n2025-01-10,Ash,Elm,60,55\n")
    days = (dt.date(2025, 1, 11) + dt.timedelta(days=n) for n in range(20))
    rows = "".join(f"{day},Juniper,Elm,70,50,{'Notes make it large. ' * 200}\n" for day in days)
    large.write_text(f"Winter scores\n{HEADER},notes\n2025-01-10,Ash,Elm,61,55,\n{rows}")
    site.start()
    site.run("import_games", "metro", first, "--sport", "basketball")
    before = site.run("export_games", "metro").stdout

    def is_published():
        return "Juniper" in page.request.get(f"{site.url}/metro/").text()

    site.sign_in(page)
    page.goto(f"{site.url}/desk/metro/import/")
    page.get_by_label("Choose a file").set_input_files(large)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Was: Elm 55 at Ash 60")).to_be_visible(timeout=WORKER_MILLISECONDS)
    expect(page.get_by_text("A title above the table")).to_be_visible()
    assert page.locator(".stats dd").all_inner_texts() == ["20", "1", "0", "1", "1"]
    assert not is_published()

    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported. The rankings")).to_be_visible(timeout=WORKER_MILLISECONDS)
    wait_for(is_published, "the imported team in the public table")

    page.get_by_text("Undo this import").click()
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.get_by_text("This import was undone")).to_be_visible()
    wait_for(lambda: not is_published(), "the team to leave the public table")
    assert site.run("export_games", "metro").stdout == before
