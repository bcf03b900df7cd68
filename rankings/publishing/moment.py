"""Reading the database as it stood at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the same data, and no writer waits. Write nothing inside."""
    if connection.in_atomic_block:  # the caller's transaction has already chosen what it sees
        yield
    elif connection.vendor == "sqlite":
        # Django's own transactions take the write lock. A bare savepoint opens one that does not.
        connection.cursor().execute("SAVEPOINT moment")
        try:
            yield
        finally:
            connection.cursor().execute("RELEASE moment")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
