import gzip
from threading import Event, Thread

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import RequestFactory

from rankings.publishing.marks import touch
from rankings.serving import page_cache, versions
from rankings.serving.page_cache import PageCache
from tests.builders import make_game, make_league, rated


class Counted:
    """The real site, counting the requests that reach it."""

    def __init__(self):
        self.site, self.calls, self.extra_headers = WSGIHandler(), 0, []

    def __call__(self, environ, start_response):
        self.calls += 1
        return self.site(environ, lambda status, headers: start_response(status, headers + self.extra_headers))


@pytest.fixture
def cache(league, season, monkeypatch):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    monkeypatch.setattr(versions, "RECHECK_SECONDS", 0)
    monkeypatch.setattr(versions, "LIFETIME_SECONDS", 10**9)
    for signal in (request_started, request_finished):  # as Django's test client does, to keep the test's transaction
        signal.disconnect(close_old_connections)
    yield PageCache(Counted())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def get(cache, url="/metro/", **headers):
    answer = []
    environ = RequestFactory().get(url, headers={"host": "localhost"} | headers).environ
    body = b"".join(cache(environ, lambda status, headers: answer.extend((int(status[:3]), dict(headers)))))
    return *answer, body


def test_a_cached_page_needs_no_query_and_has_gzip_and_an_etag(cache, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(versions, "RECHECK_SECONDS", 60)
    _, headers, body = get(cache)
    with django_assert_num_queries(0):
        assert gzip.decompress(get(cache, accept_encoding="gzip, br")[2]) == body
        assert get(cache, if_none_match=headers["ETag"])[::2] == (304, b"")
    assert b"Ash" in body


def test_a_score_refreshes_its_own_league_and_the_home_page_only(cache, league):
    make_league("other")
    for url in ("/", "/metro/", "/other/"):
        get(cache, url)
    touch(league.pk)
    get(cache, "/other/")
    assert cache.application.calls == 3
    get(cache, "/metro/"), get(cache, "/")
    assert cache.application.calls == 5


def test_a_signed_in_user_neither_fills_nor_reads_the_cache(cache):
    get(cache, cookie="sessionid=abc"), get(cache), get(cache, cookie="sessionid=abc")
    assert cache.application.calls == 3


@pytest.mark.parametrize("header", [("Set-Cookie", "a=b"), ("Vary", "Cookie"), ("Cache-Control", "private")])
def test_a_personal_response_is_never_stored(cache, header):
    cache.application.extra_headers = [header]
    get(cache), get(cache)
    assert cache.application.calls == 2


def test_invented_queries_and_hosts_cannot_push_out_or_poison_a_page(cache, monkeypatch):
    monkeypatch.setattr(page_cache, "POOL_BYTES", 100_000)
    cache = PageCache(cache.application)
    genuine = get(cache)[2]
    for number in range(1, 20):
        get(cache, f"/metro/?junk={number}"), get(cache, host=f"localhost:{1000 + number}")
    assert get(cache, host="elsewhere.example")[0] == 400
    calls = cache.application.calls
    assert (get(cache)[2], cache.application.calls) == (genuine, calls)
    assert 0 < cache.varied.currsize <= 100_000


def test_readers_get_the_old_page_while_one_request_rebuilds_it(cache, monkeypatch):
    old, building, finish = get(cache)[2], Event(), Event()

    def slow_render(application, environ):
        building.set()
        finish.wait(10)
        return "200 OK", [], b"new"

    monkeypatch.setattr(page_cache, "render", slow_render)
    monkeypatch.setattr(cache.versions, "of", lambda path: "next")
    builder = Thread(target=get, args=[cache])
    builder.start()
    building.wait(10)
    assert get(cache)[2] == old
    finish.set()
    builder.join()
    assert get(cache)[2] == b"new"


def test_processes_share_pages_through_redis_and_do_without_it(cache, redis_server, settings):
    settings.REDIS_URL = redis_server.url
    site = cache.application
    assert get(PageCache(site)) == get(PageCache(site))
    assert site.calls == 1
    redis_server.stop()
    assert get(PageCache(site))[0] == 200


def test_a_league_whose_address_begins_like_the_desks_is_cached(cache):
    make_league("desk-league")
    assert [get(cache, "/desk-league/")[0] for _ in range(2)] == [200, 200]
    assert cache.application.calls == 1
