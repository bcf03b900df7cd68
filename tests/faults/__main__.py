"""python -m tests.faults --faults 200 --seed 1"""

import argparse
import logging
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from tests.faults.setups import SETUPS

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=sys.modules[__package__].__doc__)
parser.add_argument("--faults", type=int, default=0, help="how many at least; each kind comes once in any case")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--setup", choices=SETUPS, help="by default both at once, with half of the faults each")
parser.add_argument("--only", metavar="FAULT", help="inject just this kind")
parser.add_argument("--save-within", type=float, default=1, metavar="SECONDS", help="the limit while Redis is away")
parser.add_argument("--hurry", action="store_true", help="expire a killed import's lease instead of waiting a minute")
options = parser.parse_args()

if not options.setup:
    # A process each, because the harness reads its site's database through Django.
    share = ["--faults", str(-(-options.faults // len(SETUPS)))]
    runs = [subprocess.Popen([*sys.orig_argv, *share, "--setup", name]) for name in SETUPS]
    sys.exit(any([run.wait() for run in runs]))  # noqa: C419  Both must end first.

signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped then too
with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fieldhouse-faults-")))
    setup = SETUPS[options.setup](folder, stack)
    os.environ.update(setup.site.env)
    django.setup()
    logging.disable(logging.INFO)

    from tests.faults.night import Night

    try:
        Night(setup, options).play()
    except BaseException:
        kept = shutil.copy(setup.site.log, f"{folder}.log")
        print(f"{setup.name}: FAILED. The site's log is at {kept}", flush=True)
        raise
