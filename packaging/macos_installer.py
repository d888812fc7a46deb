"""The macOS app, in a disk image.

It is signed if MACOS_SIGNING_IDENTITY names a certificate in the keychain, and notarized if MACOS_NOTARY_PROFILE names
what `xcrun notarytool store-credentials` saved.
"""

import os
import platform
import shutil
import subprocess
import time
from pathlib import Path

from workbench import __version__

IDENTIFIER = "org.tonebench.Tonebench"
OLDEST_MACOS = "14.0"  # for which every library has a wheel
_WORKSPACE = "org.tonebench.workspace"
INFO = {
    "CFBundleVersion": __version__,
    "LSMinimumSystemVersion": OLDEST_MACOS,
    "NSHighResolutionCapable": True,
    "NSLocalNetworkUsageDescription": "Tonebench sends your prompts to the model servers that you have added.",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Tonebench workspace",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_WORKSPACE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _WORKSPACE,
            "UTTypeDescription": "Tonebench workspace",
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {"public.filename-extension": ["tonebench"]},
        }
    ],
}


def make(build: Path, dist: Path) -> list[Path]:
    image, contents = dist / f"tonebench_{__version__}_macos_{platform.machine()}.dmg", build / "image"
    shutil.rmtree(contents, ignore_errors=True)
    _run("ditto", build / "Tonebench.app", contents / "Tonebench.app")
    (contents / "Applications").symlink_to("/Applications")
    _patiently("hdiutil", "create", "-ov", "-volname", "Tonebench", "-format", "ULMO", "-srcfolder", contents, image)
    if identity := os.environ.get("MACOS_SIGNING_IDENTITY"):
        _run("codesign", "--sign", identity, "--timestamp", image)
    if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
        _run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        _run("xcrun", "stapler", "staple", image)
    return [image]


def _patiently(*command: str | Path) -> None:
    """hdiutil now and then finds its own image busy, while the system scans it."""
    for _ in range(5):
        if subprocess.call(command) == 0:
            return
        time.sleep(10)
    _run(*command)


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
