"""The site for any WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankings.config.settings")
django_application = get_wsgi_application()

from rankings.serving.page_cache import PageCache  # noqa: E402  It needs Django to be set up.

application = PageCache(django_application)
