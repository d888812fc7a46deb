"""A stand-in for a Windows computer: Wine 10 in a Debian root of its own, with Python and the pinned libraries.

Qt 6 does not start under the Wine of Debian 12. Nothing that is set up here goes into the installer.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

import rattler

ROOT = Path(__file__).resolve().parent.parent
USER = "Zoë 李"  # no single code page of Windows has both
PYTHON = PureWindowsPath("C:/py/python.exe")
CHECKOUT = PureWindowsPath("C:/tonebench")

_ACCOUNT = 1000
_PACKAGES = "wine wine64 wine32:i386 fonts-wine fonts-liberation fonts-dejavu-core"
# Wine's own ucrtbase aborts NumPy, and its vcomp140 makes the built-in model crawl.
_OVERRIDES = "ucrtbase,vcomp140,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1=n,b;mscoree=;mshtml="
_PATH = "PATH=/usr/sbin:/usr/bin"


class WineBed:
    """It needs root, a display, and a mount namespace that ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._root = folder / "root"
        self._home = self._root / "home" / "tester"

    def set_up(self) -> None:
        """Each step is done once, so a second start takes seconds."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._once(self._install_debian)
        self._mount()
        for step in (self._install_wine, self._install_python, self._supply_system_libraries):
            self._once(step)
        self._copy_checkout()
        self._install_libraries()
        environment = os.environ | {"TONEBENCH_CACHE": str(self.outside("C:/cache"))}
        subprocess.run([sys.executable, "-m", "tests.support.fetch"], check=True, cwd=ROOT, env=environment)
        _run("chown", "--recursive", f"{_ACCOUNT}:{_ACCOUNT}", self._home)

    def outside(self, path: str | PureWindowsPath) -> Path:
        """Where a file of drive C is, as Linux sees it."""
        return self._home.joinpath(".wine", "drive_c", *PureWindowsPath(path).parts[1:])

    def run(self, *command: str | PureWindowsPath) -> None:
        """Starts a Windows program as the user would: it finds nothing of the Python that is installed here."""
        self._as_user("wine", *command)

    def python(self, *arguments: str | PureWindowsPath) -> None:
        self._as_user(f"WINEPATH={PYTHON.parent / 'Library/bin'}", "wine", PYTHON, *arguments)

    def wait_until_idle(self) -> None:
        self._as_user("wineserver", "--wait")

    def _as_user(self, *command: str | PureWindowsPath) -> None:
        variables = {
            "HOME": "/home/tester",
            "USER": USER,
            "LANG": "C.UTF-8",
            "DISPLAY": os.environ["DISPLAY"],
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "TONEBENCH_CACHE": "C:\\cache",
        }
        folder = self.outside(CHECKOUT) if self.outside(CHECKOUT).exists() else self._home
        environment = ["env", "-i", f"--chdir=/{folder.relative_to(self._root)}", _PATH]
        environment += [f"{name}={value}" for name, value in variables.items()]
        _run("chroot", f"--userspec={_ACCOUNT}:{_ACCOUNT}", self._root, *environment, *command)

    def _once(self, step: Callable[[], None]) -> None:
        stamp = self._folder / f"{step.__name__}.done"
        if not stamp.exists():
            step()
            stamp.touch()

    def _install_debian(self) -> None:
        _run("debootstrap", "--variant=minbase", "trixie", self._root)

    def _mount(self) -> None:
        for name in ("proc", "dev", "sys", "tmp/.X11-unix"):
            (self._root / name).mkdir(parents=True, exist_ok=True)
            _run("mount", "--rbind", f"/{name}", self._root / name)
        self._home.mkdir(exist_ok=True)
        if authority := os.environ.get("XAUTHORITY"):
            shutil.copyfile(authority, self._home / ".Xauthority")
        _run("chown", "--recursive", f"{_ACCOUNT}:{_ACCOUNT}", self._home)

    def _install_wine(self) -> None:
        inside: list[str | Path] = ["chroot", self._root, "env", "-i", _PATH, "DEBIAN_FRONTEND=noninteractive"]
        _run(*inside, "dpkg", "--add-architecture", "i386")
        _run(*inside, "apt-get", "-qq", "update")
        _run(*inside, "apt-get", "-qq", "install", "--no-install-recommends", *_PACKAGES.split())
        self.run("wineboot", "--init")
        self.wait_until_idle()
        for profile in self.outside("C:/windows/system32/spool/drivers/color").glob("*.icm"):
            profile.unlink()  # with them, Qt finds no screen

    def _install_python(self) -> None:
        folder = self.outside(PYTHON.parent)
        asyncio.run(self._from_conda_forge("python=3.11", folder))
        shutil.rmtree(folder / "lib", ignore_errors=True)  # Wine would take it for Lib
        shutil.copyfile(folder / "LICENSE_PYTHON.txt", folder / "LICENSE.txt")

    def _supply_system_libraries(self) -> None:
        """Qt asks for the icuuc.dll that comes with Windows. A library that only forwards to ICU stands in for it."""
        system = self.outside("C:/windows/system32")
        icu = self._folder / "icu"
        asyncio.run(self._from_conda_forge("icu=78", icu))
        for library in (icu / "Library/bin/icuuc78.dll", icu / "Library/bin/icudt78.dll", icu / "ucrtbase.dll"):
            shutil.copyfile(library, system / library.name)
        exported = subprocess.check_output(["objdump", "-p", system / "icuuc78.dll"], encoding="utf-8")
        names = sorted(set(re.findall(r"\b(\w+)_78\b", exported)))
        forwards = [f"{name} = icuuc78.{name}_78" for name in names if name.startswith(("ucnv_", "UCNV_"))]
        definition = icu / "icuuc.def"
        definition.write_text("\n".join(["EXPORTS", *forwards, ""]), encoding="utf-8")
        _run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", system / "icuuc.dll", definition)

    async def _from_conda_forge(self, wanted: str, prefix: Path) -> None:
        cache = self._folder / "conda"
        gateway = rattler.Gateway(cache_dir=cache)
        records = await rattler.solve(["conda-forge"], [wanted], gateway, platforms=["win-64", "noarch"])
        await rattler.install(records, prefix, cache, platform=rattler.Platform("win-64"), show_progress=False)

    def _copy_checkout(self) -> None:
        """As it is now, with the changes that are not committed."""
        copy = self.outside(CHECKOUT)
        for old in copy.glob("*/"):
            if old.name != "build":
                shutil.rmtree(old)
        listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listed, cwd=ROOT, encoding="utf-8").split("\0"):
            if (ROOT / name).is_file():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, copy / name)

    def _install_libraries(self) -> None:
        packages = self.outside(PYTHON.parent / "Lib/site-packages")
        target: list[str | Path] = ["--target", packages, "--python-version=3.11", "--link-mode=copy"]
        target += ["--python-platform=x86_64-pc-windows-msvc", "--constraint", ROOT / "packaging" / "constraints.txt"]
        _run(sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, "--editable", f"{ROOT}[build,test]")
        (packages / "_tonebench.pth").write_text(str(CHECKOUT), encoding="utf-8")


def _run(*command: str | Path | PureWindowsPath) -> None:
    subprocess.run([str(part) for part in command], check=True, stdin=subprocess.DEVNULL)
