import socket

import pytest

from rankings.formats.limits import MAX_BYTES
from rankings.formats.problems import BadFile
from rankings.scores.importing.fetch import fetch, is_public

FETCH = "rankings.scores.importing.fetch"
OK = b"HTTP/1.0 200 OK\r\n"


@pytest.fixture
def resolver(monkeypatch):
    """Made-up names, so that no question leaves the machine."""
    names, real = {}, socket.getaddrinfo

    def resolve(host, port, *args, **options):
        addresses = names.pop(host) if host in names else [host]
        return [real(address, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)[0] for address in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return names


def test_only_addresses_on_the_open_internet_are_public():
    private = ["127.0.0.1", "10.0.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"]
    private += ["::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"]
    assert not any(map(is_public, private))
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1"]))


def test_a_private_address_is_refused_before_any_request(web):
    with pytest.raises(BadFile, match="private address"):
        fetch(f"{web.url}/games.csv")
    assert web.requests == []


def test_a_name_that_resolves_to_a_private_address_is_refused(web, resolver):
    resolver["sheet.test"] = ["127.0.0.1"]
    with pytest.raises(BadFile, match=r"sheet\.test is a private address"):
        fetch(f"http://sheet.test:{web.server_port}/")
    assert web.requests == []


def test_a_redirect_is_checked_like_the_first_address(web, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(f"{FETCH}.is_public", lambda address: next(verdicts))
    web.pages = {"/a": "/b", "/b": b"games"}
    with pytest.raises(BadFile, match="private address"):
        fetch(f"{web.url}/a")
    assert [path for path, _ in web.requests] == ["/a"]


def test_a_name_is_resolved_once_and_still_sent_as_the_host(web, resolver):
    resolver["sheet.test"] = ["127.0.0.1"]  # A second look-up would fail.
    web.pages = {"/a?b=c": b"games"}
    assert fetch(f"http://sheet.test:{web.server_port}/a?b=c", allow_private=True) == b"games"
    assert web.requests == [("/a?b=c", f"sheet.test:{web.server_port}")]


def test_redirects_are_followed(web):
    web.pages = {"/a": "/b", "/b": b"games"}
    assert fetch(f"{web.url}/a", allow_private=True) == b"games"


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (lambda: None, "status 404"),
        (lambda: "/a", "redirects more than"),
        (lambda: "file:///games.csv", "must start with http"),
        (lambda: b"x" * (MAX_BYTES + 1), "limit of 25 MB"),
        (lambda: [OK + b"Content-Length: 99\r\n\r\nhalf"], "download failed"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(web, page, cause):
    web.pages = {"/a": page()}
    with pytest.raises(BadFile, match=cause):
        fetch(f"{web.url}/a", allow_private=True)


@pytest.mark.parametrize("start", [OK, OK + b"\r\n"])
def test_a_server_that_trickles_its_headers_or_body_runs_out_of_time(web, start):
    web.pages = {"/a": [start, *[b"x"] * 2000]}
    with pytest.raises(BadFile, match="took longer"):
        fetch(f"{web.url}/a", allow_private=True, seconds=0.3)
