"""Removing the demo."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rankings.admin.deleting import count_dependents
from rankings.demo.leagues import remove_demo
from rankings.models.league import League


@admin.site.admin_view
def remove(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("rankings.delete_league"):
        raise PermissionDenied
    if request.method == "POST":
        remove_demo()
        messages.success(request, "The demo has been removed.")
        return redirect("admin:index")
    leagues = League.objects.filter(is_demo=True)
    context = {"title": "Remove the demo", "leagues": leagues, "model_count": count_dependents(leagues).items()}
    return render(request, "admin/remove_demo.html", admin.site.each_context(request) | context)
