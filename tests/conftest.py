import os

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.processes import ROOT, Redis, Site, need

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

# Chromium otherwise calls its maker's hosts at every start.
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def league(db):
    from tests.builders import make_league

    return make_league()


@pytest.fixture
def season(league):
    from tests.builders import make_season

    return make_season(league)


@pytest.fixture(scope="session")
def real_data():
    """The folder of real results, which is not part of the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real results are not beside the checkout")
    return folder


@pytest.fixture
def site(tmp_path):
    """Not started yet, so that a test can load it first."""
    site = Site(tmp_path)
    yield site
    site.close()


@pytest.fixture
def redis_server(tmp_path):
    redis = Redis(tmp_path).start()
    yield redis
    redis.stop()


@pytest.fixture(scope="session")
def browser():
    program = need(os.environ.get("CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()
