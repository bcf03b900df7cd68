"""What `ratings/frame.html` needs: the heading, method tabs and picker that the pages of ratings share."""

from typing import Any

from django.http import HttpRequest

from rankings.engine.method import Method
from rankings.web.kit.selection import Selection


def page_context(request: HttpRequest, selection: Selection, method: Method) -> dict[str, Any]:
    return selection.context(method=method, ranking=selection.ranking, tabs=selection.method_tabs(request, method))
