"""A whole process's time and memory, and a provider in a process of its own."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.experiments import ROOT


def timed(command, **options):
    """Seconds alone, with nothing watching the process: on two cores the watcher would compete with it."""
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True, **options)
    return time.perf_counter() - started


def measured(command, **options):
    """Seconds, and the most megabytes that the process and its children held together."""
    started, most = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as running:
        process, looked = psutil.Process(running.pid), 0
        while running.poll() is None:
            time.sleep(0.005)
            if time.perf_counter() - looked > 0.1:
                looked = time.perf_counter()
                with contextlib.suppress(psutil.Error):
                    most = max(most, sum(each.memory_info().rss for each in (process, *process.children())))
    assert running.returncode == 0, command
    return time.perf_counter() - started, most / 1e6


@contextlib.contextmanager
def provider(seconds):
    command = [sys.executable, "-m", "tests.benchmarks.provider", str(seconds)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@contextlib.contextmanager
def scratch():
    """A folder that is also the programs' home."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TONEBENCH_HOME"] = folder
        yield Path(folder)
