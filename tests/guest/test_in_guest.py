"""Runs every test in inside/ on a real kernel's GPIO, I2C and input devices, in one boot.

To run some: GUEST_TESTS='-vv -k wheel' pytest tests/guest -s
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.guest
def test_the_suite_inside_the_guest_passes():
    suite = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-q", "--tb=short"]
    suite += [HERE / "inside", *shlex.split(os.environ.get("GUEST_TESTS", ""))]
    # From the empty /tmp, since the guest reads the rest through a cache and lgpio makes a FIFO.
    command = [HERE / "gpio-guest", "env", "-C", "/tmp", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", *suite]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    if status := subprocess.run(command, cwd=HERE, env=environment, timeout=3600).returncode:
        pytest.fail(f"The guest ended with status {status}; its report follows.", pytrace=False)
