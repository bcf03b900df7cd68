import subprocess
import sys

from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse

from rankings.models.game import Game
from tests.processes import ROOT, Site


def test_migrating_loads_neither_scipy_nor_any_page(tmp_path):
    site = Site(tmp_path, DATABASE_URL="")
    command = [sys.executable, "-X", "importtime", ROOT / "manage.py", "migrate", "--skip-checks"]
    subprocess.run(command, env=site.env, capture_output=True, check=True)
    imports = subprocess.run(command, env=site.env, capture_output=True, text=True, check=True).stderr
    assert "rankings.models" in imports
    assert not [name for name in ("scipy", "rankings.admin", "rankings.web") if name in imports]


def test_the_admin_loads_with_the_urls_and_passes_djangos_checks():
    reverse("home")
    assert admin.site.is_registered(Game)
    assert admin.site.is_registered(User)
    assert admin.site.check(None) == []
