"""The one PyInstaller description, for all three systems. `packaging/build.py` runs it."""

import os
import sys
from importlib import metadata, util
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import linux_installer
import macos_installer
from workbench import __version__
from workbench.about.licences import python_licence
from workbench.politeness.english_model import FOLDER
from workbench.politeness.english_model import english_model
from workbench.system.progress import Progress

ROOT = Path(SPECPATH).parent
ONNXRUNTIME = Path(util.find_spec("onnxruntime").origin).parent
ICON = str(ROOT / "build" / "tonebench.png")
# Installed as some library's requirement, or beside the tests, but never reached from Tonebench.
UNUSED = """
    IPython PyInstaller _pytest bottleneck curses datasets fsspec hf_xet huggingface_hub hypothesis matplotlib mypy
    numexpr odf pyarrow pytest rattler readline selenium statsmodels tkinter torch transformers trio uv xlwt
    onnx.reference onnxruntime.quantization onnxruntime.tools onnxruntime.transformers
    PIL.AvifImagePlugin PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk zstandard._cffi zstandard.backend_cffi
    PySide6.QtQml PySide6.QtQuick PySide6.QtSql PySide6.QtTest PySide6.QtUiTools
""".split()
UNUSED += ["unidecode"]  # it is under the GPL, and ConvoKit's text cleaner does without it
# Qt loads its plugins by looking, so PyInstaller takes them all. These would bring GTK, QML or more licences along.
UNUSED_QT = """
    egldeviceintegrations generic libqeglfs libqgtk3 libqlinuxfb libqminimalegl libqvkkhrdisplay libqvnc qpdf
    qtvirtualkeyboard translations networkinformation libqt6eglfs qt6pdf qt6qml qt6quick qt6virtualkeyboard opengl32sw
""".split()
# These would run at every start, of helper processes too, and import libraries that few starts need. nltk's brings
# SciPy, scikit-learn and pandas. Qt finds its plugins by itself, except inside a macOS app.
SLOW_HOOKS = {"pyi_rth_nltk", "pyi_rth_pkgres", "pyi_rth_setuptools"}
SLOW_HOOKS |= set() if sys.platform == "darwin" else {"pyi_rth_pyside6"}


def own_modules():
    """Screens and public names are imported by name, and kinds of things are found by looking."""
    for file in sorted([*ROOT.glob("workbench/**/*.py"), *ROOT.glob("ui/**/*.py")]):
        if file.stem != "__main__":
            yield ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def is_wanted(entry):
    name = entry[0].lower()
    if "locale-data" in name:  # Babel's, which ssf brings along and is told not to use
        return False
    if Path(name).parent == Path("resources", FOLDER, "ner"):  # spaCy is told to leave its finder of names out
        return False
    return not (("pyside6" in name or "qt6" in name) and any(word in name for word in UNUSED_QT))


analysis = Analysis(
    [str(ROOT / "ui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        *collect_data_files("resources"),
        *collect_data_files("workbench", includes=["**/*.pyi"]),  # lazy-loader reads a package's public names there
        *collect_data_files("chardet"),
        *collect_data_files("convokit"),
        *collect_data_files("py3langid"),
        *collect_data_files("ssf"),
        # python-docx finds its templates as parts/../templates, so that folder must be on the disk too.
        *collect_data_files("docx"),
        (str(Path(util.find_spec("docx").origin).parent / "parts" / "__init__.py"), "docx/parts"),
        (str(ROOT / "docs"), "resources/docs"),
        *((str(ONNXRUNTIME / name), "onnxruntime") for name in ("LICENSE", "ThirdPartyNotices.txt")),
        *((str(file), "resources/python") for file in python_licence()),
        (english_model(Progress()), f"resources/{FOLDER}"),
    ],
    hiddenimports=[
        "qtawesome",  # its font of icons is found beside it
        *own_modules(),
        *collect_submodules("arro3.core"),  # compiled modules import these
        *collect_submodules("chardet"),
        *(".".join(file.parts).partition(".cp")[0] for file in metadata.files("chardet") if "__mypyc" in file.name),
        *collect_submodules("spacy_legacy", lambda name: "tests" not in name),  # and spaCy these
        *collect_submodules("spacy_loggers", lambda name: "tests" not in name),
    ],
    excludes=UNUSED,
    module_collection_mode={"pymeeus": "py"},  # it is under the LGPL, so users must be able to replace it
)
analysis.scripts = [script for script in analysis.scripts if script[0] not in SLOW_HOOKS]
analysis.binaries = list(filter(is_wanted, analysis.binaries))
analysis.datas = list(filter(is_wanted, analysis.datas))
if sys.platform == "linux":
    analysis.binaries, analysis.datas = linux_installer.without_system_libraries(analysis.binaries, analysis.datas)

# Each library's metadata goes along: About reads its licence there, and keyring and spaCy find their plugins by it.
owners = metadata.packages_distributions()
tops = {name.split(".")[0] for name, *_ in analysis.pure}
tops |= {Path(name).parts[0].split(".")[0] for name, *_ in analysis.binaries}
for library in sorted({owner for top in tops for owner in owners.get(top, ())} | {"pyinstaller"}):
    for source, folder in copy_metadata(library):
        files = (path for path in Path(source).rglob("*") if path.is_file() and path.name != "direct_url.json")
        analysis.datas += [(str(folder / path.relative_to(source)), str(path), "DATA") for path in files]

code = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        code,
        analysis.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=None if sys.platform == "linux" else ICON,
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
        entitlements_file=str(ROOT / "packaging" / "entitlements.plist"),
    )


# Windows needs two programs: one for the command line, and one that opens no console beside the window.
programs = [program("tonebench", console=sys.platform != "darwin")]
programs += [program("tonebenchw", console=False)] if sys.platform == "win32" else []
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="tonebench")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Tonebench.app",
        icon=ICON,
        version=__version__,
        bundle_identifier=macos_installer.IDENTIFIER,
        info_plist=macos_installer.INFO,
    )
