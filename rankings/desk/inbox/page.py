"""The inbox's page. Findings are worked out afresh each time, so one goes away however it was mended."""

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rankings.desk.access import scorekeeper_required
from rankings.desk.inbox import arrivals, games, teams
from rankings.desk.inbox.items import Finding, Kind, Scope, described
from rankings.models.inbox import Dismissal
from rankings.models.league import League
from rankings.publishing.marks import touch
from rankings.scores.write import RefusedError
from rankings.web.kit.selection import select_in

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
    selection = select_in(request, league)
    scope = Scope(league, selection.season, request.user)
    if request.method == "POST":
        _act(request, scope)
        return redirect(request.get_full_path())
    only = request.GET.get("kind", "")
    pages = _pages(scope, only, request.GET.get("page"))
    listed = zip(pages.items(), described(*pages.values()), strict=True)
    context = selection.context(
        sections=[{"kind": kind, "page": page, "items": items} for (kind, page), items in listed if items],
        clear=[kind.heading.lower() for kind, page in pages.items() if not page],
        only=only,
        dismissed=len(scope.dismissed),
    )
    return render(request, "desk/inbox/page.html", context)


def _kind(key: str) -> Kind:
    if key not in KINDS:
        raise Http404("The inbox has no such list.")
    return KINDS[key]


def _pages(scope: Scope, only: str, number: str | None) -> dict[Kind, Page]:
    """One page of one kind, or the first few of every kind."""
    if only:
        return {_kind(only): Paginator(_kind(only).findings(scope), OF_ONE_KIND).get_page(number)}
    return {kind: Paginator(kind.findings(scope), OF_EACH_KIND).page(1) for kind in KINDS.values()}


def _act(request: HttpRequest, scope: Scope) -> None:
    if "restore" in request.POST:
        scope.league.dismissals.all().delete()
        return
    kind, keys, name = _kind(request.POST.get("kind", "")), request.POST.getlist("key"), request.POST.get("fix")
    try:
        with transaction.atomic():
            touch(scope.league.pk)  # so that nothing changes between finding an item and acting on it
            chosen = [finding for finding in kind.findings(scope) if finding.key in keys]
            item = next((item for _, item in described(chosen[:1])[0]), None)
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
            Dismissal.objects.create(league=scope.league, key=kind.dismissal_key(finding))
