"""Shows, from any system, that the pinned libraries have wheels for Windows and macOS. It needs the build extra."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

from macos_installer import OLDEST_MACOS

HERE = Path(__file__).resolve().parent
PURE_SOURCES = ["--no-binary=convokit"]  # published only as source, which is all Python and needs no compiler

for system, python in itertools.product(("x86_64-pc-windows-msvc", "aarch64-apple-darwin"), ("3.11", "3.12", "3.13")):
    wanted = [HERE.parent / "pyproject.toml", "--extra=build", "--constraint", HERE / "constraints.txt"]
    target = [f"--python-platform={system}", f"--python-version={python}", "--only-binary=:all:", *PURE_SOURCES]
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "--quiet",
        "--no-header",
        "--no-annotate",
        *wanted,
        *target,
    ]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    pins = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, env=environment).stdout
    print(f"{system}, Python {python}: {len(pins.splitlines())} libraries, none to be compiled")
