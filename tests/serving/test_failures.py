import pytest
from django.db import OperationalError, connection


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError("database or disk is full"), 503, "disk is full or failing, so this was not saved"),
        (OperationalError("connection to 10.0.0.5 refused"), 503, "database is not answering, so this was not saved"),
        (RuntimeError("a bug"), 500, "Something went wrong"),
    ],
)
def test_a_save_that_the_database_cannot_take_says_why(admin_client, league, error, status, words):
    def fail(*args):
        raise error

    admin_client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = admin_client.post("/desk/metro/scores/", {"home": "Ash"})
    assert (response.status_code, words in response.text, "10.0.0.5" in response.text) == (status, True, False)
