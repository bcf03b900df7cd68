"""Django's admin hands the ids of selected and edited rows to the database unchecked."""

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest, HttpResponse

from rankings.serving.middleware import View
from rankings.serving.refusals import refuse
from rankings.web.kit.ids import as_id

FIELDS = (ACTION_CHECKBOX_NAME, "groups", "permissions", "user_permissions")


def check_selected_rows(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/") and not all(map(as_id, _ids(request))):
            return refuse(400, "The selected rows are not valid. Go back and select them again.")
        return get_response(request)

    return middleware


def _ids(request: HttpRequest) -> list[object]:
    edited = [value for name, value in request.POST.items() if name.endswith("-id") and value]
    return [*edited, *(row for field in FIELDS for row in request.POST.getlist(field))]
