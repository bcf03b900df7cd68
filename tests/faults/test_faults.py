import os
import subprocess
import sys

import pytest

from tests.postgresql import pg_ctl
from tests.processes import ROOT, need


@pytest.mark.skipif(sys.platform != "linux", reason="the harness finds and limits processes as Linux does")
@pytest.mark.skipif("TEST_DATABASE_URL" in os.environ, reason="it starts both databases itself, so once is enough")
def test_both_set_ups_survive_each_kind_of_fault():
    need("redis-server"), pg_ctl()
    # The long run holds saves to one second. Beside other tests, this can only show that they do not wait for Redis.
    command = [sys.executable, "-m", "tests.faults", "--seed", "1", "--hurry", "--save-within", "8"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    assert done.stdout.count("survived") == 2
