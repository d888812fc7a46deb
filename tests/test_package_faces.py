"""A package's public names are in its `__init__.pyi`, and each is loaded only when it is asked for."""

import importlib
import pkgutil
import re
import subprocess
import sys

import pytest

from tests.support.experiments import ROOT

FACES = sorted(".".join(stub.parent.relative_to(ROOT).parts) for stub in ROOT.glob("workbench/**/__init__.pyi"))


@pytest.mark.parametrize("name", FACES)
def test_no_module_hides_a_public_name(name):
    """Importing a module sets its name in its package, over a function of that name."""
    package = importlib.import_module(name)
    modules = {module.name for module in pkgutil.iter_modules(package.__path__)}
    assert modules & set(package.__all__) <= {"lab_figures"}


def test_the_window_uses_the_workbench_only_through_its_faces():
    for file in ROOT.glob("ui/**/*.py"):
        imported = re.findall(r"^ *(?:from|import) (workbench\.[\w.]+)", file.read_text(encoding="utf-8"), re.M)
        assert set(imported) <= set(FACES), file


def test_the_screens_without_results_load_no_slow_library():
    script = (
        "import sys, ui.window, ui.screens.home, ui.screens.prompts, ui.screens.data, ui.screens.experiments;"
        "print(*sorted({'pandas', 'scipy', 'docx'} & set(sys.modules)), end='')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
