"""The Windows installer.

It is signed if WINDOWS_CERTIFICATE names a .pfx file, with WINDOWS_CERTIFICATE_PASSWORD, or is the thumbprint of a
certificate in the system's store, where a hardware token or a cloud signer puts its own.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

from workbench import __version__

HERE = Path(__file__).resolve().parent


def make(build: Path, dist: Path, *, compressed: bool = True) -> list[Path]:
    installer, icon = dist / f"tonebench_{__version__}_windows_setup.exe", build / "tonebench.ico"
    with Image.open(build / "tonebench.png") as picture:
        picture.save(icon)
    _sign(*(build / "tonebench").glob("*.exe"))
    names = {"VERSION": __version__, "PROGRAM": build / "tonebench", "ICON": icon, "INSTALLER": installer}
    defined = [f"-D{name}={value}" for name, value in names.items()]
    if not compressed:
        defined.append("-DUNCOMPRESSED")
    subprocess.run([_tool("makensis", "NSIS"), "-V2", "-WX", *defined, HERE / "tonebench.nsi"], check=True)
    _sign(installer)
    return [installer]


def _sign(*files: Path) -> None:
    if certificate := os.environ.get("WINDOWS_CERTIFICATE"):
        password = os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", "")
        key = ["/f", certificate, "/p", password] if certificate.lower().endswith(".pfx") else ["/sha1", certificate]
        stamp = ["/tr", "http://timestamp.digicert.com", "/td", "sha256"]
        tool = _tool("signtool", "Windows Kits/10/bin/*/x64")
        if subprocess.call([tool, "sign", "/fd", "sha256", *key, *stamp, *files]):
            sys.exit("Signing failed; the reason is above.")  # an exception would print the command, with its password


def _tool(name: str, usual_folder: str) -> str:
    """Neither tool's installer puts it on the path."""
    usual = sorted(Path(os.environ.get("PROGRAMFILES(X86)", "")).glob(f"{usual_folder}/{name}.exe"))
    return shutil.which(name) or (str(usual[-1]) if usual else sys.exit(f"Install {name}, then build again."))
