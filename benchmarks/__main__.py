"""Measures Fieldhouse against its targets, and prints Markdown. Exits non-zero if a target is missed."""

import argparse
import gc
import logging
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

# In this order, as the later parts enter scores.
PARTS = (
    "methods",
    "table",
    "bulk",
    "pages",
    "importing",
    "commands",
    "growth",
    "cached",
    "scores",
    "workers",
    "start",
    "power",
)
ONLY_WHEN_NAMED = ("accuracy",)


def main() -> None:
    known = [*PARTS, *ONLY_WHEN_NAMED]
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(known))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(known):
        parser.error(f"there is no part called {unknown.pop()}. Choose from {', '.join(known)}")
    with tempfile.TemporaryDirectory(prefix="fieldhouse-bench-") as folder:
        use_scratch_site(Path(folder))
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {platform.python_version()}.\n")
        print("| What | Measured | Target | Result |\n|---|---|---|---|")
        missed = 0
        for part in parts:
            for figure in import_module(f"benchmarks.{part}").measure():
                print(figure.as_row(), flush=True)
                missed += not figure.met
    sys.exit(f"\nTargets missed: {missed}" if missed else 0)


def use_scratch_site(folder: Path) -> None:
    """Before anything imports Django or NumPy, which read the environment once."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE="rankings.config.settings",
        FIELDHOUSE_DATA=str(folder / "data"),
        OPENBLAS_NUM_THREADS="1",
        **dict.fromkeys(("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "ALLOWED_HOSTS", "TRUSTED_PROXIES"), ""),
    )
    import django
    from django.core.management import call_command

    django.setup()
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)
    import_module("rankings.config.urls")
    gc.freeze()  # as the server does


if __name__ == "__main__":
    main()
