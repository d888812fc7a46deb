"""Builds the Windows installer into dist/ under Wine, then installs, uses, upgrades and removes it there.

Run it as root on Debian or Ubuntu. It uses the display that it finds, or else a virtual one.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

import start

if TYPE_CHECKING:
    from wine_bed import WineBed

_READY = "TONEBENCH_OWN_MOUNTS"


def start_again_with_tools() -> None:
    """In .venv, and with mounts of its own, which end when it does."""
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("Run this as root, on Debian or Ubuntu.")
    start.install_system_packages("build", "debootstrap git nsis xauth xvfb")
    start.install_package("build")
    display = [] if "DISPLAY" in os.environ else ["xvfb-run", "--auto-servernum", "-s", "-screen 0 1600x1000x24"]
    command = ["unshare", "--mount", *display, str(start.PYTHON), __file__, *sys.argv[1:]]
    os.execvpe(command[0], command, os.environ | {_READY: "1"})


def step(title: str) -> None:
    print(f"\n== {title}", flush=True)


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"Failed: {otherwise}")


def build_installer(bed: "WineBed", *, compressed: bool) -> Path:
    """One that is not compressed is not for release, so it stays out of dist/."""
    import windows_installer
    from wine_bed import CHECKOUT

    step("Build the program under Wine, and its installer")
    bed.python("packaging/build.py", "--no-installer")
    folder = start.ROOT / ("dist" if compressed else "build")
    folder.mkdir(exist_ok=True)
    [installer] = windows_installer.make(bed.outside(CHECKOUT / "build"), folder, compressed=compressed)
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")
    return installer


def prove(bed: "WineBed", installer: Path) -> None:
    from wine_bed import USER

    home = PureWindowsPath("C:/users", USER)
    folder = home / "AppData/Local/Programs/Tonebench"
    program = folder / "tonebench.exe"
    shortcut = bed.outside(home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Tonebench.lnk")
    setup = home / "setup.exe"
    workspace = home / "Études.tonebench"

    step(f"Install for the user {USER}")
    bed.outside(setup).write_bytes(installer.read_bytes())
    bed.run(setup, "/S")
    expect(shortcut.exists(), "the Start menu has no entry.")
    bed.run(program, "--version")

    step("The self-test")
    bed.run(program, "self-test")

    step("A run, and each kind of export")
    bed.outside(workspace).unlink(missing_ok=True)
    bed.run(program, "run", "docs/examples/please.yaml", "--workspace", workspace)
    for suffix in ("csv", "xlsx", "pdf", "docx", "zip"):
        bed.run(program, "export", "--workspace", workspace, "--to", home / f"before.{suffix}")
    saved = bed.outside(workspace).read_bytes()

    step("Upgrade, over a file that only the older program had")
    outdated = bed.outside(folder / "_internal/outdated.dll")
    outdated.touch()
    bed.run(setup, "/S")
    expect(not outdated.exists(), "a file of the older program was left.")
    expect(bed.outside(workspace).read_bytes() == saved, "the upgrade changed a workspace.")
    bed.run(program, "export", "--workspace", workspace, "--to", home / "after.csv")
    before, after = (bed.outside(home / name).read_bytes() for name in ("before.csv", "after.csv"))
    expect(before == after, "the trials differ after the upgrade.")

    step("Uninstall")
    bed.run(folder / "uninstall.exe", "/S")
    bed.wait_until_idle()  # the uninstaller hands its work to a copy of itself
    expect(not bed.outside(folder).exists() and not shortcut.exists(), "parts of the program were left.")
    expect(bed.outside(workspace).exists(), "the workspace is gone.")
    print("The program is gone, and the workspace is kept. All went well.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=start.ROOT / "build" / "wine", help="where Wine is set up")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--tests", nargs=argparse.REMAINDER, help="run the tests there, with these pytest arguments")
    instead.add_argument("--window", action="store_true", help="open the window there, from source")
    instead.add_argument("--quick", action="store_true", help="prove an installer that is not compressed")
    arguments = parser.parse_args()
    if _READY not in os.environ:
        start_again_with_tools()
    from wine_bed import WineBed

    step("Set Wine up")
    bed = WineBed(arguments.folder.resolve())
    bed.set_up()
    if arguments.tests is not None:
        bed.python("-m", "pytest", *arguments.tests)
    elif arguments.window:
        bed.python("-m", "ui")
    else:
        prove(bed, build_installer(bed, compressed=not arguments.quick))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Failed: a step ended with status {error.returncode}. Its message is above.")
