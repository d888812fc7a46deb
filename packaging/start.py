"""Set Tonebench up in .venv, then open its window, run every check (`test`) or build the installer (`build`).

This runs before anything is installed, so it uses the standard library alone.
"""

import argparse
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

WINDOW_PACKAGES = (
    "ca-certificates fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgomp1 libx11-xcb1 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 "
    "libxcb-shm0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0"
)
# For each action: the extra of pyproject.toml, and the further system packages.
NEEDS = {
    "open": ("", ""),
    "test": ("[test]", "chromium chromium-driver dbus gnome-keyring nsis poppler-utils r-base-core xauth xvfb"),
    "build": ("[build]", "binutils libwayland-client0 libwayland-cursor0 libwayland-egl1 xz-utils"),
}


def run(*command: str | Path) -> None:
    status = subprocess.call([str(part) for part in command], cwd=ROOT)
    if status:
        sys.exit(f"Stopped: {Path(command[0]).name} ended with status {status}. Its message is above.")


def missing_debian_packages(wanted: list[str]) -> list[str]:
    # "Provides" covers packages that a newer Debian renamed, such as libglib2.0-0t64.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, encoding="utf-8", check=False).stdout.splitlines()
    present = {name for line in lines if line.startswith("installed") for name in line.replace(",", " ").split()}
    return [name for name in wanted if name not in present]


def install_system_packages(action: str, further: str = "") -> None:
    if sys.platform != "linux":
        return
    wanted = WINDOW_PACKAGES.split() + NEEDS[action][1].split() + further.split()
    if not shutil.which("apt-get"):
        print("If the window does not open, install your system's counterparts of:", *wanted)
        return
    if importlib.util.find_spec("ensurepip") is None:
        wanted.append("python3-venv")
    if action == "build" and sys.base_prefix == "/usr":  # Debian's own Python, whose shared library is a package apart
        wanted.append("libpython{}.{}".format(*sys.version_info))
    missing = missing_debian_packages(wanted)
    if not missing:
        return
    print("Installing system packages:", *missing, flush=True)
    root = os.geteuid() == 0
    if root or shutil.which("sudo"):
        sudo = [] if root else ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
        subprocess.call([*apt, "update"])
        if subprocess.call([*apt, "install", "--yes", "--no-install-recommends", *missing]) == 0:
            return
    advice = "Some system packages are missing. As an administrator, run:\n  apt-get install " + " ".join(missing)
    if action != "open" or "python3-venv" in missing:
        sys.exit(advice)
    print(advice, flush=True)


def install_package(action: str) -> None:
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / "installed.txt"
    words = stamp.read_text(encoding="utf-8").split() if stamp.exists() else []
    installed = words if digest in words else [digest, "open"]
    if digest in words and action in installed:
        return
    if not any(PROGRAMS.glob("pip*")):
        print("Creating .venv", flush=True)
        run(sys.executable, "-m", "venv", VENV)
    print("Installing Tonebench and its libraries. The first time takes a few minutes.", flush=True)
    run(PYTHON, "-m", "pip", "install", "--constraint", CONSTRAINTS, "--editable", "." + NEEDS[action][0])
    # Python before 3.13 reads this file in the system's encoding, which garbles a path such as C:\Users\José.
    for link in VENV.glob("[Ll]ib/**/site-packages/_tonebench.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="utf-8")
    stamp.write_text(" ".join([*installed, action]), encoding="utf-8")


def check(pytest_arguments: list[str]) -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(PROGRAMS / "lint-imports")
    run(PYTHON, "-m", "tests.support.fetch")
    run(PYTHON, "-m", "compileall", "-q", "workbench", "ui")  # once, and not in each command that a test starts
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24"]
    pytest = ["-m", "pytest", "--numprocesses=2", "--dist=loadgroup", *pytest_arguments]
    run(*(display if shutil.which("xvfb-run") else []), PYTHON, *pytest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", nargs="?", choices=list(NEEDS), default="open")
    arguments, rest = parser.parse_known_args()
    if not (3, 11) <= sys.version_info < (3, 14):
        sys.exit("Tonebench needs Python 3.11, 3.12 or 3.13. Get one from python.org, then run this with it.")
    install_system_packages(arguments.action)
    install_package(arguments.action)
    if arguments.action == "test":
        check(rest)
    elif arguments.action == "build":
        run(PYTHON, ROOT / "packaging" / "build.py")
    else:
        print("Opening Tonebench", flush=True)
        sys.exit(subprocess.call([str(PROGRAMS / "tonebench"), *rest]))


if __name__ == "__main__":
    main()
