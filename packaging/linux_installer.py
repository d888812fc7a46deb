"""The Debian package and the portable archive. They are built on Debian or Ubuntu, and need as new a C library."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from workbench import __version__
from workbench.system import paths

HERE = Path(__file__).resolve().parent
LARGEST = 260_000_000
Entries = list[tuple[str, str, str]]  # PyInstaller's: the name in the bundle, where it comes from, and its kind

# The system's libraries that go along: Python's own, and those that Qt needs and many desktops lack. The others must be
# the user's, since they have to match its drivers, fonts and keyboards.
_CARRIED = re.compile(r"lib(python|ssl|crypto|sqlite3|ffi|bz2|lzma|xcb-(cursor|icccm|image|keysyms|render-util|util))")
_CONTROL = """Package: tonebench
Version: {version}
Architecture: {architecture}
Maintainer: The Tonebench maintainers
Installed-Size: {kilobytes}
Depends: {depends}, ca-certificates, fonts-dejavu-core
Recommends: gnome-keyring | kwalletmanager, xdg-utils
Section: science
Priority: optional
Description: find out whether a prompt's wording changes how well a model does
 A desktop workbench that asks a language model the same things in different
 ways, and says whether the difference is real.
"""


def without_system_libraries(binaries: Entries, datas: Entries) -> tuple[Entries, Entries]:
    """Those that are carried bring their licences."""
    system = {
        name: source
        for name, source, kind in binaries
        if kind == "BINARY" and source.startswith(("/lib/", "/usr/lib/")) and not source.startswith(sys.prefix + "/")
    }
    left_out = {name for name in system if not _CARRIED.match(name)}
    licences = [
        (f"resources/licences/{package}.txt", f"/usr/share/doc/{package}/copyright", "DATA")
        for package in _packages(source for name, source in system.items() if name not in left_out)
    ]
    return [entry for entry in binaries if entry[0] not in left_out], datas + licences


def make(build: Path, dist: Path) -> list[Path]:
    architecture, program = _output("dpkg", "--print-architecture").strip(), build / "tonebench"
    _strip(program)
    name = f"tonebench_{__version__}_{architecture}"
    package, archive = dist / f"{name}.deb", dist / f"{name}.tar.xz"
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", _staged(program, build / "deb", architecture), package)
    if package.stat().st_size > LARGEST:
        sys.exit(f"{package.name} is above {LARGEST // 10**6} MB. Look for a library that was taken in by mistake.")
    _output("tar", "--owner=0", "--group=0", "-I", "xz -T0", "-cf", archive, "-C", build, program.name)
    return [package, archive]


def _strip(program: Path) -> None:
    """Some wheels come with their debugging data, 130 MB in all. Stripping breaks those that were relinked."""
    for library in program.rglob("*.so*"):
        stripped_safely = not library.is_symlink() and not library.parent.name.endswith(".libs")
        if stripped_safely and _is_program(library) and ".debug_info" in _output("objdump", "-h", library):
            _output("strip", "--strip-debug", library)


def _staged(program: Path, root: Path, architecture: str) -> Path:
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(program, root / "opt/tonebench", symlinks=True)
    icon = paths.resource("icons/tonebench.svg")
    for source, place in (
        (HERE / "tonebench.desktop", "applications/tonebench.desktop"),
        (HERE / "tonebench.xml", "mime/packages/tonebench.xml"),
        (icon, "icons/hicolor/scalable/apps/tonebench.svg"),
        (HERE.parent / "LICENSE", "doc/tonebench/copyright"),
    ):
        (target := root / "usr/share" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/tonebench").symlink_to("/opt/tonebench/tonebench")
    kilobytes, depends = _output("du", "-sk", root).split()[0], ", ".join(_dependencies(program))
    control = _CONTROL.format(version=__version__, architecture=architecture, kilobytes=kilobytes, depends=depends)
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(control, encoding="utf-8")
    return root


def _dependencies(program: Path) -> list[str]:
    """The packages of every library that a bundled file asks for and that is not bundled."""
    files = [path for path in program.rglob("*") if ".so" in path.name or path.parent == program]
    headers = _output("objdump", "-p", *(path for path in files if _is_program(path)))
    needed = set(re.findall(r"NEEDED +(\S+)", headers)) - {path.name for path in files}
    known = dict(re.findall(r"(\S+) \(libc6,.*=> (\S+)", _output("/sbin/ldconfig", "-p")))
    if missing := needed - known.keys():
        sys.exit(f"This computer lacks {', '.join(sorted(missing))}. Install them, then build again.")
    packages = _packages(known[name] for name in needed)
    for package, symbol in (("libc6", "GLIBC"), ("libstdc++6", "GLIBCXX")):
        newest = max(tuple(map(int, each.split("."))) for each in re.findall(rf"\b{symbol}_([\d.]+)", headers))
        # GLIBCXX 3.4.29 came with GCC 11, and each later GCC added at least one.
        least = ".".join(map(str, newest)) if symbol == "GLIBC" else max(11, min(newest[-1] - 18, 13))
        packages[packages.index(package)] = f"{package} (>= {least})"
    return packages


def _is_program(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _packages(libraries: Iterable[str]) -> list[str]:
    """By the end of the path, since dpkg knows a file under /lib or under /usr/lib but not both."""
    endings = ["*/" + "/".join(Path(path).resolve().parts[-2:]) for path in libraries]
    return sorted({line.split(":")[0] for line in _output("dpkg-query", "--search", *endings).splitlines()})


def _output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
