"""A league's feed: its address, its last check, and the changes that wait for review."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from rankings.desk.access import SET_FEED, admin_required
from rankings.desk.importing.forms import FeedForm
from rankings.desk.importing.tables import HeldTable
from rankings.engine.sports import Sport
from rankings.models.imports import Feed, HeldChange
from rankings.models.league import League
from rankings.scores.importing.holds import accept
from rankings.scores.importing.report import ROWS_SHOWN, describe
from rankings.scores.importing.tasks import run_feed
from rankings.scores.states import game_in
from rankings.scores.write import RefusedError
from rankings.tasks import wake
from rankings.web.kit.ids import as_id
from rankings.web.kit.responses import render_page


@admin_required(*SET_FEED)
def feed_page(request: HttpRequest, league: League) -> HttpResponse:
    feed = Feed.objects.filter(league=league).first() or Feed(league=league)
    form = FeedForm(request.POST if "save" in request.POST else None, instance=feed, label_suffix="")
    if form.is_valid():
        feed.due_at, feed.failure = None, ""
        form.save()
        wake(run_feed, feed.pk)
        messages.success(request, "Saved. Reload in a moment to see how the check went." if feed.enabled else "Saved.")
    elif feed.pk and "remove" in request.POST:
        feed.delete()
        messages.success(request, "The feed was removed. Its games stay.")
    elif feed.pk and request.method == "POST":
        _decide(request, feed)
    if request.method == "POST" and not form.errors:
        return redirect("desk_feed", league.slug)
    context = {"league": league, "feed": feed, "form": form, "table": feed.pk and _waiting(feed)}
    return render_page(request, "desk/importing/feed.html", context)


def _decide(request: HttpRequest, feed: Feed) -> None:
    waiting = feed.held_changes.filter(dismissed=False)
    if "dismiss" in request.POST:
        waiting.filter(pk=as_id(request.POST["dismiss"])).update(dismissed=True)
    elif held := waiting.filter(pk=as_id(request.POST.get("accept"))).first():
        try:
            accept(held, request.user)
        except RefusedError as error:
            messages.error(request, str(error))


def _as_it_stands(held: HeldChange, names: dict[int, str], sport: Sport) -> str:
    if not held.before:
        return "Removed or moved by hand"
    date = held.before["date"]
    return describe(game_in(held.before), names, sport) + ("" if date == held.after["date"] else f", on {date}")


def _waiting(feed: Feed) -> HeldTable:
    names, sport = dict(feed.league.teams.values_list("pk", "name")), feed.league.sport_rules
    return HeldTable(
        [
            {
                "pk": held.pk,
                "date": held.after["date"],
                "game": _as_it_stands(held, names, sport),
                "proposed": describe(game_in(held.after), names, sport),
            }
            for held in feed.held_changes.filter(dismissed=False).order_by("pk")[:ROWS_SHOWN]
        ]
    )
