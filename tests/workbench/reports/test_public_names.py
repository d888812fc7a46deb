"""The packages of `reports` load each of their public names only when it is asked for."""

import importlib
import pkgutil
import subprocess
import sys

import pytest

from tests.support.experiments import ROOT

PACKAGES = [f"workbench.reports{part}" for part in ("", ".text", ".charts", ".exports")]


@pytest.mark.parametrize("name", PACKAGES)
def test_no_module_hides_a_public_name(name):
    """Importing a module sets its name in its package, over a function of that name."""
    package = importlib.import_module(name)
    modules = {module.name for module in pkgutil.iter_modules(package.__path__)}
    assert modules & set(package.__all__) <= {"lab_figures"}


def test_the_screens_without_results_load_no_slow_library():
    script = (
        "import sys, ui.window, ui.screens.home, ui.screens.prompts, ui.screens.data, ui.screens.experiments;"
        "print(*sorted({'pandas', 'scipy', 'docx'} & set(sys.modules)), end='')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
