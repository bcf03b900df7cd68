import datetime as dt

import pytest
from django.utils import timezone

from rankings.models.publication import Heartbeat, StaleMark
from rankings.tasks import sweep
from tests.processes import free_port

HOUR_AGO = timezone.now() - dt.timedelta(hours=1)


def test_a_working_site_is_healthy(client, season):
    sweep()
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (200, "ok")


@pytest.mark.parametrize(
    ("fault", "key", "shows"),
    [
        (lambda: Heartbeat.objects.update(seen_at=HOUR_AGO), "worker", lambda value: value == "down"),
        (lambda: StaleMark.objects.update(created_at=HOUR_AGO), "oldest_stale_seconds", lambda value: value >= 3600),
        (lambda: StaleMark.objects.update(failed_at=HOUR_AGO), "failed_runs", lambda value: value > 0),
    ],
)
def test_each_fault_is_named(client, season, fault, key, shows):
    sweep()
    fault()
    response = client.get("/healthz")
    assert response.status_code == 503
    assert shows(response.json()[key])


def test_a_dead_broker_is_named_without_its_address(client, db, settings):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}"
    response = client.get("/healthz")
    assert (response.status_code, response.json()["broker"]) == (503, "down")
    assert "hunter2" not in response.text
