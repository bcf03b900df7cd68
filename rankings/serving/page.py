"""A finished response, ready to send again."""

import gzip
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

Headers = list[tuple[str, str]]

# These would shape the answer to one visitor. The cache asks for the plain page, and does that shaping itself.
PER_VISITOR = ("HTTP_ACCEPT_ENCODING", "HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE")
REPLACED = {"content-length", "etag", "vary", "last-modified", "accept-ranges"}
GZIP_LEVEL = 5  # within a few percent of the smallest, in a third of the time


@dataclass(frozen=True)
class Page:
    status: str
    headers: Headers
    packed: bytes  # gzipped, which is how nearly every visitor wants it
    etag: str

    @classmethod
    def of(cls, status: str, headers: Headers, body: bytes) -> Self:
        etag = f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
        kept = [(name, value) for name, value in headers if name.lower() not in REPLACED]
        if not any(name.lower() == "cache-control" for name, _ in kept):
            kept.append(("Cache-Control", "no-cache"))  # browsers ask each time, and are mostly told 304
        return cls(status, [*kept, ("ETag", etag), ("Vary", "Accept-Encoding")], gzip.compress(body, GZIP_LEVEL), etag)

    def send(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self.etag in environ.get("HTTP_IF_NONE_MATCH", ""):
            start_response("304 Not Modified", list(self.headers))
            return [b""]
        if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
            body, headers = self.packed, self._packed_headers
        else:
            body = self._plain
            headers = [*self.headers, ("Content-Length", str(len(body)))]
        start_response(self.status, list(headers))
        return [body if environ["REQUEST_METHOD"] == "GET" else b""]

    @cached_property
    def _packed_headers(self) -> Headers:
        return [*self.headers, ("Content-Encoding", "gzip"), ("Content-Length", str(len(self.packed)))]

    @cached_property
    def _plain(self) -> bytes:
        return gzip.decompress(self.packed)

    @property
    def size(self) -> int:
        """The most memory that this takes. A gzip stream ends with the length of what it holds."""
        return len(self.packed) + int.from_bytes(self.packed[-4:], "little") + 2000

    def dumps(self) -> bytes:
        return json.dumps([self.status, self.headers, self.etag]).encode() + b"\n" + self.packed

    @classmethod
    def loads(cls, stored: bytes) -> Self:
        head, packed = stored.split(b"\n", 1)
        status, headers, etag = json.loads(head)
        return cls(status, [(name, value) for name, value in headers], packed, etag)


def render(application: WSGIApplication, environ: WSGIEnvironment) -> tuple[str, Headers, bytes]:
    """The application's answer to a plain GET."""
    started: list[Any] = []
    plain = {key: value for key, value in environ.items() if key not in PER_VISITOR} | {"REQUEST_METHOD": "GET"}
    chunks: Any = application(plain, lambda *answer: started.extend(answer))  # type: ignore[arg-type]
    try:
        return started[0], started[1], b"".join(chunks)
    finally:
        chunks.close()


def is_for_everyone(status: str, headers: Headers) -> bool:
    """Django marks any response that looked at the session or made a CSRF token as varying by cookie."""
    values = {name.lower(): value.lower() for name, value in headers}
    return (
        status.startswith("200")
        and "set-cookie" not in values
        and "cookie" not in values.get("vary", "")
        and not any(word in values.get("cache-control", "") for word in ("private", "no-store"))
    )
