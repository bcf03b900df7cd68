"""The inbox's page. Findings are worked out afresh each time, so one goes away however it was mended."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rankings.desk.access import scorekeeper_required
from rankings.desk.inbox import arrivals, games, teams
from rankings.desk.inbox.items import Finding, Kind, Scope
from rankings.models.inbox import Dismissal
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.write import RefusedError
from rankings.web.kit.selection import select

KINDS = {
    kind.key: kind
    for kind in (
        arrivals.REPORTS,
        arrivals.FAN_NOTES,
        arrivals.FEED,
        games.OVERDUE,
        games.DUPLICATES,
        games.REVERSED,
        games.CROWDED,
        teams.SIMILAR,
        teams.UNLISTED,
    )
}
OF_EACH_KIND = 5
OF_ONE_KIND = 40


@scorekeeper_required
def inbox(request: HttpRequest, league: League) -> HttpResponse:
    selection = select(request, league.slug)
    scope = Scope(league, selection.season, request.user)
    if request.method == "POST":
        _act(request, scope)
        return redirect(request.get_full_path())
    only = request.GET.get("kind", "")
    sections = [_section(request, scope, kind, bool(only)) for kind in ([_kind(only)] if only else KINDS.values())]
    context = selection.context(
        sections=[section for section in sections if section["items"]],
        clear=[section["kind"].heading.lower() for section in sections if not section["items"]],
        only=only,
        dismissed=league.dismissals.count(),
    )
    return render(request, "desk/inbox/page.html", context)


def findings(scope: Scope, kind: Kind) -> list[Finding]:
    dismissed = set(scope.league.dismissals.filter(key__startswith=f"{kind.key}:").values_list("key", flat=True))
    return [finding for finding in kind.find(scope) if f"{kind.key}:{finding.key}" not in dismissed]


def _kind(key: str) -> Kind:
    if key not in KINDS:
        raise Http404("The inbox has no such list.")
    return KINDS[key]


def _section(request: HttpRequest, scope: Scope, kind: Kind, alone: bool) -> dict[str, Any]:
    pages = Paginator(findings(scope, kind), OF_ONE_KIND if alone else OF_EACH_KIND)
    page = pages.get_page(request.GET.get("page") if alone else 1)
    return {"kind": kind, "page": page, "items": [(finding.key, finding.describe()) for finding in page]}


def _act(request: HttpRequest, scope: Scope) -> None:
    if "restore" in request.POST:
        scope.league.dismissals.all().delete()
        return
    kind, keys, name = _kind(request.POST.get("kind", "")), request.POST.getlist("key"), request.POST.get("fix")
    try:
        with transaction.atomic():
            touch(scope.league.pk)
            chosen = [finding for finding in findings(scope, kind) if finding.key in keys]
            item = chosen[0].describe() if chosen else None
            if item and name is None:
                _dismiss(scope, kind, chosen)
                messages.success(request, f"Dismissed: {item.title if len(chosen) == 1 else f'{len(chosen)} items'}.")
            elif item and name in item.fixes:
                item.fixes[name].run()
                messages.success(request, f"Done: “{item.fixes[name].label}” for {item.title}.")
            else:
                messages.warning(request, "Nothing was done, as that item has changed or been dealt with since.")
    except RefusedError as error:
        messages.error(request, f"Nothing was changed. {error}")


def _dismiss(scope: Scope, kind: Kind, chosen: list[Finding]) -> None:
    for finding in chosen:
        if finding.on_dismissal:
            finding.on_dismissal()
        else:
            Dismissal.objects.create(league=scope.league, key=f"{kind.key}:{finding.key}")
