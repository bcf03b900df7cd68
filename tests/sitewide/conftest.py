import os
from http.cookies import SimpleCookie

import pytest
from django.db import transaction
from django.test import Client

from rankings.serving.rate_limits import PER_MINUTE
from tests.sitewide.example import build


@pytest.fixture(scope="module")
def built_example(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield build()
        transaction.set_rollback(True)


@pytest.fixture
def example(built_example, db):
    return built_example


@pytest.fixture
def ask(example, monkeypatch):
    """Makes one request as one of the example's people, and takes back whatever it changed."""
    for kind in PER_MINUTE:
        monkeypatch.setitem(PER_MINUTE, kind, float("inf"))
    client = Client(raise_request_exception=False)

    def ask(url, who="visitor", method="get", data=None):
        client.cookies = SimpleCookie({} if who == "visitor" else {"sessionid": example.sessions[who]})
        with transaction.atomic():
            response = getattr(client, method)(url, data)
            transaction.set_rollback(True)
        return response

    return ask


@pytest.fixture
def effort():
    """How many times the usual number of cases the fuzzing tests try."""
    return int(os.environ.get("FUZZ", "1"))
