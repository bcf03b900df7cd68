"""The files in deploy/, run as they are written, apart from their paths, names and ports."""

import ssl
import subprocess
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.postgresql import PostgreSQL
from tests.processes import ROOT, Site, free_port, is_listening, need, wait_for

DEPLOY = ROOT / "deploy"


def nginx_command(folder, upstream_port, https_port):
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run([need("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files], check=True)
    config = (DEPLOY / "nginx.conf").read_text()
    for written, here in {
        "/etc/letsencrypt/live/rankings.example.org": str(folder),
        "rankings.example.org": "localhost",
        ":8000": f":{upstream_port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
    }.items():
        config = config.replace(written, here)
    spools = " ".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {spools}\n{config}\n}}"
    (folder / "nginx.conf").write_text(main)
    return [need("nginx"), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]


@pytest.fixture
def production(tmp_path, redis_server):
    lines = (DEPLOY / "fieldhouse.env").read_text().replace("rankings.example.org", "localhost").splitlines()
    settings = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
    with ExitStack() as stack:
        database = stack.enter_context(PostgreSQL())
        here = {"FIELDHOUSE_DATA": str(tmp_path / "data"), "DATABASE_URL": database.url, "REDIS_URL": redis_server.url}
        site, https_port = Site(tmp_path, **settings | here), free_port()
        stack.callback(site.close)
        site.start_unit("web")
        wait_for(lambda: is_listening(site.port), "the pages", 120)
        for queue in ("ratings", "slow"):
            site.start_unit("worker@", queue)
        site.start_unit("schedule")
        nginx = stack.enter_context(subprocess.Popen(nginx_command(tmp_path, site.port, https_port)))
        stack.callback(nginx.kill)
        wait_for(lambda: is_listening(https_port), "nginx")
        site.url = f"https://localhost:{https_port}"
        yield site


def test_the_documented_set_up_is_secure_and_publishes_scores(production, browser, tmp_path):
    trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

    def fetch(path):
        try:
            return urlopen(production.url + path, context=trusting).read().decode()
        except HTTPError:
            return ""

    production.run("check", "--deploy", "--fail-level", "WARNING")
    wait_for(lambda: fetch("/healthz"), "a healthy site")

    (tmp_path / "games.csv").write_text("date,home,away,home_score,away_score\n2025-01-10,Ash,Birch,68,60\n")
    production.run("import_games", "metro", tmp_path / "games.csv", "--sport", "basketball")
    wait_for(lambda: "1015" in fetch("/metro/?method=elo").replace(",", ""), "the worker to publish")

    with browser.new_context(ignore_https_errors=True) as context:
        production.sign_in(context.new_page())
        assert {cookie["name"]: cookie["secure"] for cookie in context.cookies()} == {
            "csrftoken": True,
            "sessionid": True,
        }
