"""/healthz: whether scores are being saved and rated. It answers 503 if anything needs a person."""

import datetime as dt
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.db.models import Count, Min
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from redis import RedisError

from rankings.models.publication import Heartbeat, StaleMark
from rankings.serving.shared_pages import impatient_redis

# Both leave room for a rebuild of a large league, which holds up the heartbeat too.
SILENT_WORKER_SECONDS = 120
STUCK_SECONDS = 600


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = {"broker": _broker(), **_work()}
    healthy = (
        "down" not in (report["broker"], report["database"], report["worker"])
        and not report["failed_runs"]
        and report["oldest_stale_seconds"] < STUCK_SECONDS
    )
    return JsonResponse({"status": "ok" if healthy else "failing", **report}, status=200 if healthy else 503)


def _broker() -> str:
    try:
        if settings.REDIS_URL:
            with impatient_redis(settings.REDIS_URL) as redis:
                redis.ping()
    except RedisError:
        return "down"
    return "ok"


def _work() -> dict[str, Any]:
    try:
        heartbeat = _age(Heartbeat.objects.values_list("seen_at", flat=True).first())
        stale = StaleMark.objects.aggregate(oldest=Min("created_at"), failed=Count("failed_at"))
    except (DatabaseError, InterfaceError):
        return {"database": "down", "worker": "unknown"}
    return {
        "database": "ok",
        "worker": "ok" if heartbeat is not None and heartbeat < SILENT_WORKER_SECONDS else "down",
        "worker_heartbeat_seconds": heartbeat,
        "oldest_stale_seconds": _age(stale["oldest"]) or 0,
        "failed_runs": stale["failed"],
    }


def _age(moment: dt.datetime | None) -> float | None:
    return round((timezone.now() - moment).total_seconds(), 1) if moment else None
