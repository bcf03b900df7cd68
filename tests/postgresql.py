"""A scratch PostgreSQL server. `python -m tests.postgresql COMMAND...` runs a command against one."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import free_port, need


def pg_ctl():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))  # it keeps the server's programs off the PATH
    return need(str(debian[-1]) if debian else "pg_ctl")


class PostgreSQL:
    def __init__(self, parent=None):
        self.pg_ctl = pg_ctl()
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self.folder, self.port = tempfile.mkdtemp(prefix="fieldhouse-postgresql-", dir=parent), free_port()
        self.url = f"postgresql://fieldhouse@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._control("init", "-o", "--username=fieldhouse --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self._control("stop", "--mode=immediate", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._control("start", "--log", f"{self.folder}/log", "-o", options)

    def stop(self, mode="fast"):
        self._control("stop", f"--mode={mode}")

    def _control(self, *arguments, check=True):
        command = [self.pg_ctl, "--silent", "--pgdata", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check)


if __name__ == "__main__":
    with PostgreSQL() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.url}))
