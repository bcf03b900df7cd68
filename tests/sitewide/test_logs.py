"""Logs say what failed, and hold no secret."""

import io
import logging

import pytest
from django.db import connection

from tests.desk.people import PASSWORD
from tests.sitewide.addresses import addresses


@pytest.fixture
def log():
    """What the site's own handler writes."""
    (handler,) = (each for each in logging.getLogger().handlers if each.name == "stderr")
    written = io.StringIO()
    before = handler.setStream(written)
    yield written
    handler.setStream(before)


@pytest.mark.parametrize("name", ["invitation", "password_reset_confirm"])
def test_an_error_at_a_secret_link_does_not_log_its_token(example, ask, log, name):
    def fail(execute, sql, *rest):
        if sql.startswith("SELECT"):
            raise RuntimeError(f"Broken for {name}")
        return execute(sql, *rest)

    url = dict(addresses(example))[name]
    with connection.execute_wrapper(fail):
        assert ask(url).status_code == 500
    assert f"Broken for {name}" in log.getvalue()
    assert url[:10] in log.getvalue()
    assert url.split("/")[-2] not in log.getvalue()


def test_failed_sign_ins_log_no_password_even_one_typed_as_the_name(example, ask, log):
    for name, password in (("user-admin", f"{PASSWORD}!"), (PASSWORD, "x")):
        assert ask("/desk/sign-in/", "visitor", "post", {"username": name, "password": password}).status_code == 200
    assert "login failure" in log.getvalue()
    assert PASSWORD not in log.getvalue()
