from django.contrib.auth import views as auth
from django.urls import include, path

from rankings.desk import home

urlpatterns = [
    path("", home.home, name="desk"),
    path("sign-in/", auth.LoginView.as_view(template_name="desk/accounts/sign_in.html"), name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(next_page="sign_in"), name="sign_out"),
    path("", include("rankings.desk.setup.urls")),
    path("", include("rankings.desk.records.urls")),
]
