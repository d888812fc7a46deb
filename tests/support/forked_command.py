"""Runs a command in a process of its own, forked from one that has loaded the slow modules already.

Loading them takes most of a short command's time.
"""

import importlib
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()

_SLOW_MODULES = "tests.support.slow_modules"


def run_forked(arguments):
    """The command gets this process's folder and environment as they are now."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([_SLOW_MODULES])
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, "stdout"), Path(folder, "stderr")]
        process = context.Process(target=_command, args=(arguments, dict(os.environ), outputs))
        process.start()
        try:
            process.join()
        finally:
            process.kill()  # if the test has run out of time
        stdout, stderr = (path.read_text(encoding="utf-8") for path in outputs)
    return subprocess.CompletedProcess(arguments, process.exitcode, stdout, stderr)


def _command(arguments, environment, outputs):
    from ui.entry import main

    importlib.import_module(_SLOW_MODULES)  # the server would keep quiet if that failed
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with path.open("wb") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["tonebench", *arguments]
    sys.exit(main())
