"""The site's own settings, with a scratch data folder and quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["FIELDHOUSE_DATA"] = tempfile.mkdtemp(prefix="fieldhouse-tests-")
atexit.register(shutil.rmtree, os.environ["FIELDHOUSE_DATA"], ignore_errors=True)
# Tests never use a real site's servers. TEST_DATABASE_URL runs the suite on PostgreSQL.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
for name in ("REDIS_URL", "EMAIL_URL", "ALLOWED_HOSTS", "TRUSTED_PROXIES"):
    os.environ.pop(name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the tests' thread

from rankings.config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
