"""What the pages of ratings share: the heading, method tabs and picker of `ratings/frame.html`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from rankings.engine.method import Method
from rankings.publishing.ranking import Ranking
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select

Contents = Callable[[HttpRequest, Selection, Ranking, Method], dict[str, Any]]


def ratings_page(
    template: str, method_of: Callable[[Selection], Method] = lambda selection: selection.method
) -> Callable[[Contents], Callable[..., HttpResponse]]:
    """Makes a view of a function that gives a page's contents, which is called only once the season is rated."""

    def decorate(contents: Contents) -> Callable[..., HttpResponse]:
        @wraps(contents)
        def view(request: HttpRequest, league: str) -> HttpResponse:
            selection = select(request, league)
            method, ranking = method_of(selection), selection.ranking
            context = selection.context(method=method, ranking=ranking, tabs=selection.method_tabs(request, method))
            if ranking:
                context |= contents(request, selection, ranking, method)
            return render_page(request, template, context)

        return view

    return decorate
