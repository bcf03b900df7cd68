"""Following an invitation's link."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rankings.models.people import Invitation
from rankings.scores.invitations import SpentError, accept, find_invitation


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "Letters and digits, without spaces.",
            "email": "Optional. For resetting your password.",
        }


def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, as mail programs open links to preview them."""
    if invitation := find_invitation(token):
        form = AccountForm(request.POST if request.method == "POST" else None, label_suffix="")
        if request.method != "POST" or not (request.user.is_authenticated or form.is_valid()):
            return render(request, "desk/people/join.html", {"invitation": invitation, "form": form})
        with suppress(SpentError):
            return _accept(request, invitation, form)
    return render(request, "desk/people/spent.html", status=404)


def _accept(request: HttpRequest, invitation: Invitation, form: AccountForm) -> HttpResponse:
    with transaction.atomic():
        user = request.user if request.user.is_authenticated else form.save()
        accept(invitation, user)
    if not request.user.is_authenticated:
        login(request, user, "django.contrib.auth.backends.ModelBackend")
    messages.success(request, f"You are now {invitation.role}. Bookmark this page.")
    if invitation.team:
        return redirect("desk_team", invitation.league.slug, invitation.team.slug)
    return redirect("desk_scores", invitation.league.slug)
