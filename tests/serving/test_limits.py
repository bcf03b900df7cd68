import pytest

from rankings.serving import rate_limits

pytestmark = pytest.mark.django_db


def sign_in(client, password, **headers):
    return client.post("/admin/login/", {"username": "admin", "password": password}, headers=headers).status_code


def test_guessing_locks_the_account_for_that_address_alone(client, admin_user, settings):
    settings.TRUSTED_PROXIES = 1
    guesses = [sign_in(client, "guess", x_forwarded_for=f"192.0.2.{claim}, 198.51.100.7") for claim in range(5)]
    assert guesses == [200, 200, 200, 200, 429]
    assert sign_in(client, "password", x_forwarded_for="198.51.100.7") == 429
    assert sign_in(client, "password", x_forwarded_for="198.51.100.8") == 302


def test_without_a_proxy_a_forwarded_address_is_not_believed(client, admin_user):
    assert [sign_in(client, "guess", x_forwarded_for=f"192.0.2.{claim}") for claim in range(5)][-1] == 429


def test_a_costly_page_is_limited_for_each_address_and_says_when_to_retry(client, league, monkeypatch):
    monkeypatch.setitem(rate_limits.PER_MINUTE, "searches", 2)
    answers = [client.get("/search/?q=ash", REMOTE_ADDR=f"2001:db8::{host}") for host in (1, 2, 3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert "2 searches a minute" in answers[2].text
    assert 0 < int(answers[2]["Retry-After"]) <= 60
    assert client.get("/search/?q=ash").status_code == client.get("/", REMOTE_ADDR="2001:db8::1").status_code == 200


@pytest.mark.parametrize(("query", "status"), [("q=" + "a" * 5000, 414), ("q=%00", 400)], ids=["long", "null"])
def test_an_impossible_address_is_refused(client, query, status):
    assert client.get(f"/search/?{query}").status_code == status


def test_a_visitor_cannot_send_a_large_body(client):
    assert client.post("/admin/login/", {"username": "a" * 2_000_000}).status_code == 413
