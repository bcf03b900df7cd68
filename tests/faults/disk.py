"""A disk that can be filled without touching the real one."""

import resource
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

MEGABYTES = 192  # of memory, with room for PostgreSQL's own files


class SmallDisk:
    """A tmpfs where mounting is allowed. Elsewhere a limit on the size of files stands in for it."""

    def __init__(self, stack):
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fieldhouse-disk-")))
        mount = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m,mode=711", "tmpfs", self.folder]
        self.is_mounted = subprocess.run(mount, capture_output=True).returncode == 0
        self.folder.chmod(0o711)
        if self.is_mounted:
            stack.callback(subprocess.run, ["umount", "--lazy", self.folder], check=True)

    def full(self, writing_pids):
        return self._filled() if self.is_mounted else _unable_to_write(writing_pids)

    @contextmanager
    def _filled(self):
        filler = self.folder / "filler"
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            for _ in range(MEGABYTES + 1):
                file.write(bytes(2**20))
        try:
            yield
        finally:
            filler.unlink()


@contextmanager
def _unable_to_write(pids):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    for pid in pids:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
