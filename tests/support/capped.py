"""Running the command line under a cap on memory and processor time."""

import os
import subprocess
import sys

import pytest


def run_capped(*words, cwd, seconds=10, megabytes=400, stdin=subprocess.DEVNULL):
    """Past either cap the process dies, so its exit code is not one of ours."""
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)

    return subprocess.run(
        [sys.executable, "-m", "matchbox64", *map(str, words)],
        cwd=cwd,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # it reserves memory for each thread
        stdin=stdin,
        capture_output=True,
        text=True,
        preexec_fn=cap,
        check=False,
    )
