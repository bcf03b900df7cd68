"""Public pages served from memory, ahead of Django."""

from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from django.conf import settings

from rankings.serving.middleware import PRIVATE_PATHS
from rankings.serving.page import Page, is_for_everyone, render
from rankings.serving.shared_pages import SharedPages
from rankings.serving.versions import Versions

NEVER_CACHED = (*PRIVATE_PATHS, "/healthz/")
POOL_BYTES = 24 * 1024 * 1024

Address = tuple[str | None, str | None, str, str]  # host, the proxy's scheme, path, query


class Cached(NamedTuple):
    version: str
    page: Page
    size: int


class PageCache:
    """Anyone can invent query strings and Host headers, so such pages get a pool of their own and never reach Redis."""

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.versions = Versions()
        self.shared = SharedPages(settings.REDIS_URL) if settings.REDIS_URL else None
        self.plain: LRUCache[Address, Cached] = LRUCache(POOL_BYTES, lambda entry: entry.size)
        self.varied: LRUCache[Address, Cached] = LRUCache(POOL_BYTES, lambda entry: entry.size)
        self._hosts = frozenset(settings.ALLOWED_HOSTS)
        self._session_cookie = f"{settings.SESSION_COOKIE_NAME}="
        self._rebuilding: set[Address] = set()
        self._lock = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, query = environ["PATH_INFO"], environ.get("QUERY_STRING", "")
        if (
            environ["REQUEST_METHOD"] not in ("GET", "HEAD")
            or f"{path}/".startswith(NEVER_CACHED)
            or self._session_cookie in environ.get("HTTP_COOKIE", "")
            or "HTTP_RANGE" in environ
            or not (version := self.versions.of(path))
        ):
            return self.application(environ, start_response)
        address = (environ.get("HTTP_HOST"), environ.get("HTTP_X_FORWARDED_PROTO"), path, query)
        invented = query or "/0" in path or not self._is_own_address(address, environ)  # an id may have any zeros
        pool = self.varied if invented else self.plain
        with self._lock:
            entry = pool.get(address)
            # While one request rebuilds a page, the others get the old one and do not queue behind it.
            if not (entry and (entry.version == version or address in self._rebuilding)):
                entry = None
                self._rebuilding.add(address)
        if entry:
            return entry.page.send(environ, start_response)
        try:
            return self._rebuild(pool, address, version, environ, start_response)
        finally:
            self._rebuilding.discard(address)

    def _is_own_address(self, address: Address, environ: WSGIEnvironment) -> bool:
        host = (address[0] or "").removesuffix(f":{environ['SERVER_PORT']}")
        return host in self._hosts and address[1] in (None, "https")

    def _rebuild(
        self,
        pool: LRUCache[Address, Cached],
        address: Address,
        version: str,
        environ: WSGIEnvironment,
        start_response: StartResponse,
    ) -> Iterable[bytes]:
        shared = self.shared if pool is self.plain else None
        page = shared.get(address, version) if shared else None
        if page is None:
            status, headers, body = render(self.application, environ)
            if not is_for_everyone(status, headers):
                with self._lock:
                    pool.pop(address, None)
                start_response(status, headers)
                return [body if environ["REQUEST_METHOD"] == "GET" else b""]
            page = Page.of(status, headers, body)
            if shared:
                shared.put(address, version, page)
        entry = Cached(version, page, page.size + len(repr(address)))
        if entry.size < POOL_BYTES:
            with self._lock:
                pool[address] = entry
        return page.send(environ, start_response)
