from threading import Event
from types import SimpleNamespace

from rankings.config import background


def test_a_service_that_crashes_or_stops_is_made_anew(monkeypatch):
    monkeypatch.setattr(background, "RESTART_SECONDS", 0)
    running = Event()
    lives = iter([lambda: 1 / 0, lambda: None, lambda: (running.set(), Event().wait())])
    background.keep_running("worker", lambda: SimpleNamespace(start=next(lives)))
    assert running.wait(30)
