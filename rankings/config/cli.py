"""The `fieldhouse` command, which is also `manage.py`."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankings.config.settings")
    # The solves are sparse and small, so BLAS threads would only spin and take cores from the pages.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    execute_from_command_line()
