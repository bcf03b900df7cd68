"""The answer to a request that raised an error."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from rankings.serving.refusals import refuse

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is down or full gets 503, at which the score desk keeps what was typed and sends it again."""
    error = sys.exception()
    if not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    # Both databases name the disk. Their own words may also hold the server's address, so are left to the log.
    cause = "The site’s disk is full or failing" if "disk" in str(error) else "The site’s database is not answering"
    if request.method == "POST":
        reason = f"{cause}, so this was not saved. Reload this page in a moment to send it again."
    else:
        reason = f"{cause}. Try again in a moment."
    return refuse(503, f"{reason} If it goes on, tell the site’s admin.", **{"Retry-After": str(RETRY_SECONDS)})
