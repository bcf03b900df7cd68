"""The web server."""

import multiprocessing
import os
import socket
from collections.abc import Callable
from threading import Thread
from typing import Any

from django.core.management import CommandError
from django.db import connections
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

PAGE_THREADS = 4  # enough that a slow page does not hold up the rest; more would only fight over the interpreter


def check_port_is_free(host: str, port: int) -> None:
    """Granian shares a port with another Granian, which would mix two sites' pages."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error


def run_server(host: str, port: int) -> None:
    """This process only supervises. Its one child serves the pages and runs the background work."""
    connections.close_all()  # a child must not inherit them
    Granian(
        "rankings.config.wsgi:application",
        address=str(socket.getaddrinfo(host, port)[0][4][0]),
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=PAGE_THREADS,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    ).serve(target_loader=_load_site)


def _load_site(target: str) -> Callable[..., Any]:
    Thread(target=_exit_with_supervisor, daemon=True).start()
    application = import_string(target.replace(":", "."))
    from rankings.config.background import start_background  # needs Django, which the line above set up

    start_background()
    return application


def _exit_with_supervisor() -> None:
    """So that even `kill -9` leaves nothing holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
