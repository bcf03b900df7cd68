"""Django's admin hands the ids of selected rows to the database unchecked."""

import re

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest, HttpResponse

from rankings.serving.middleware import View
from rankings.serving.refusals import refuse

FIELDS = (ACTION_CHECKBOX_NAME, "groups", "permissions", "user_permissions")
ROW_ID = re.compile(r"[0-9]{1,18}")  # as many digits as always fit in 64 bits


def check_selected_rows(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        selected = (row for field in FIELDS for row in request.POST.getlist(field))
        if request.path.startswith("/admin/") and not all(map(ROW_ID.fullmatch, selected)):
            return refuse(400, "The selected rows are not valid. Go back and select them again.")
        return get_response(request)

    return middleware
