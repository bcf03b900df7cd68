"""The web server: a small supervisor, and the processes that it restarts if they crash."""

import gc
import multiprocessing
import os
import socket
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn

PAGE_THREADS = 4  # enough that a slow page does not hold up the rest; more would only fight over the interpreter
SECONDS_TO_FINISH = 5  # for requests that are under way at a stop


def free_address(host: str, port: int) -> str:
    """The host's address, or OSError. Granian would share a busy port with another Granian, mixing two sites."""
    with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        return listener.getsockname()[0]


def become_server(address: str, port: int, web_processes: int) -> NoReturn:
    """Replace this process, so that the supervisor does not hold a second copy of Django and SciPy in memory."""
    root = str(Path(__file__).parents[2])
    start = f"import sys; sys.path.append({root!r}); from {__name__} import supervise; "
    # Else glibc keeps a heap for each thread, and each stays as large as the largest job that its thread has done.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    os.execv(sys.executable, [sys.executable, "-P", "-c", f"{start}supervise({address!r}, {port}, {web_processes})"])


def supervise(address: str, port: int, web_processes: int) -> None:
    """With no `web_processes`, one process serves the pages and does the background work too."""
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "rankings.config.wsgi",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=web_processes or 1,
        blocking_threads=PAGE_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    ).serve(target_loader=partial(_load_site, background=not web_processes))


def _load_site(module: str, background: bool) -> Any:
    Thread(target=_exit_with_supervisor, daemon=True).start()
    application = import_module(module).application
    import_module("rankings.config.urls")  # and so every page, before a reader has to wait for that
    if background:
        from rankings.config.background import start_background  # needs Django, which the application set up

        start_background()
    gc.freeze()  # What is loaded by now stays, so no reader need wait while the collector looks it over.
    return application


def _exit_with_supervisor() -> None:
    """So that even `kill -9` leaves nothing holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
