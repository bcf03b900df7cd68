"""Signing in and passwords are Django's own views, in the desk's frame."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import path, reverse_lazy

from rankings.desk.people import joining, roster


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "desk/accounts/password.html"
    success_url = reverse_lazy("desk")
    success_message = "Your password is changed."


class AskForReset(SuccessMessageMixin, auth.PasswordResetView):
    template_name = "desk/accounts/forgotten.html"
    success_url = reverse_lazy("sign_in")
    success_message = "If an account has that address, a link to reset its password is on its way."

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CAN_SEND_EMAIL:
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)


class ResetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):
    template_name = "desk/accounts/password.html"
    success_url = reverse_lazy("sign_in")
    success_message = "Your password is set. Sign in with it."


urlpatterns = [
    path("sign-in/", auth.LoginView.as_view(template_name="desk/accounts/sign_in.html"), name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(next_page="sign_in"), name="sign_out"),
    path("password/", ChangePassword.as_view(), name="password_change"),
    path("forgotten-password/", AskForReset.as_view(), name="password_reset"),
    path("password/reset/<uidb64>/<token>/", ResetPassword.as_view(), name="password_reset_confirm"),
    path("<slug:league>/people/", roster.people, name="desk_people"),
    path("join/with/<slug:token>/", joining.join, name="invitation"),
]
