"""Django's settings. A site changes them through the environment alone."""

import datetime as dt
import gc
from pathlib import Path
from typing import Any

import environ

from rankings.config.secret import stored_secret

# By default the collector runs at every 700 new objects, so a page of a season's games would pay for it many times.
gc.set_threshold(10_000)

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = (PACKAGE / "templates").is_dir()  # the wheel moves templates and static files into the package
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent
DATA_FOLDER = Path(env.str("FIELDHOUSE_DATA", "") or ("data" if INSTALLED else ASSETS / "data")).expanduser().resolve()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret(DATA_FOLDER)
ALLOWED_HOSTS = [host.strip() for host in env.list("ALLOWED_HOSTS", default=[])] or ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "rankings.config.apps.RankingsConfig",
    "django.contrib.admin.apps.SimpleAdminConfig",  # its pages load with the URLs, so that commands start sooner
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_tables2",
    "axes",
]
MIDDLEWARE = [
    "rankings.serving.middleware.stack_room",
    "rankings.serving.middleware.content_policy",
    "rankings.serving.middleware.client_address",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rankings.serving.middleware.private_pages",
    "rankings.serving.middleware.size_limits",
    "rankings.serving.selected_rows.check_selected_rows",
    "rankings.serving.rate_limits.RateLimits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "rankings.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "rankings.web.branding.branding",
            ],
        },
    }
]

DATABASE: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "fieldhouse.sqlite3"}
)
if DATABASE["ENGINE"].endswith("sqlite3"):
    # Readers never wait with WAL, and a writer that locks at once waits its turn instead of failing midway.
    DATABASE["OPTIONS"] = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30}
else:
    DATABASE["OPTIONS"] = {"connect_timeout": 5, **DATABASE.get("OPTIONS", {})}  # by default it is over two minutes
DATABASES = {"default": DATABASE | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")

FEED_ALLOW_PRIVATE = env.bool("FEED_ALLOW_PRIVATE", default=False)

CAN_SEND_EMAIL = bool(env.str("EMAIL_URL", ""))
if CAN_SEND_EMAIL:
    vars().update(env.email_url("EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"fieldhouse@{ALLOWED_HOSTS[0].lstrip('.')}"
EMAIL_TIMEOUT = 10

# How many proxies stand in front of the site. With any, the site is HTTPS only and believes their headers.
TRUSTED_PROXIES = int(env.str("TRUSTED_PROXIES", "") or 0)
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# An account is locked only for the address that kept guessing, so a stranger cannot lock the admin out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = dt.timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ADMIN = False  # we have a page of our own
AXES_LOCKOUT_CALLABLE = "rankings.serving.rate_limits.locked_out"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "desk"
LOGOUT_REDIRECT_URL = "home"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so that no site has to run collectstatic

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "rankings.config.redaction.RedactingFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"repeats": {"()": "rankings.config.logs.SkipRepeats"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["repeats"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"rankings": {"level": "INFO"}, "django": {"handlers": [], "level": "ERROR"}},
}
