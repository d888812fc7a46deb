"""Makes the manual's screenshots from real runs of built-in models. It needs a display, and about ten minutes.

python packaging/screenshots.py
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ui.application import application
from ui.theme import theme
from workbench.experiments.design import Design, designs
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import Worksheet, add_worksheet
from workbench.grading.measures.length import Length
from workbench.ladders.ladder import Ladder
from workbench.packages import finished_examples
from workbench.prompts import Template
from workbench.runs.launcher import launch
from workbench.starters.ready_made import builtin_entry, example_dataset
from workbench.store import Workspace
from workbench.studies.aljanaideh.runner import run_study
from workbench.studies.aljanaideh.stored_corpora import published_study
from workbench.studies.lans.builder import build, unbuilt_cells
from workbench.system.progress import Progress

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
QUIZ = """You answer questions on a quiz page for children.

- Give the answer in one short sentence.
- Keep every reply under 25 words.
- Never make fun of a question."""
FRIENDLIER = QUIZ.replace("in one short sentence", "as a friendly teacher would, and explain why it is so")
TESTY = f"Hello, and thank you for your help. {QUIZ}\n- Try not to be useless this time.\n- End with a fun fact."


def _two_prompts(workspace: Workspace) -> Worksheet:
    design = Design(
        task="text",
        dataset=example_dataset(workspace, Progress()),
        sample=Sample(size=40),
        models=[builtin_entry(workspace, "SmolLM2-360M-Instruct")],
        measures=[Length(name="At most 25 words", max_words=25, must_pass=True)],
        max_tokens=80,
    )
    return Worksheet(design=design, pasted=Pasted(texts=(QUIZ, FRIENDLIER))).followed(workspace)


def main(folder: Path) -> None:
    running = application()
    from ui.screens.experiments import ExperimentsScreen
    from ui.screens.home import HomeScreen
    from ui.screens.results import ResultsScreen
    from ui.window import Window

    def wait(until: Callable[[], object]) -> None:
        calm = time.monotonic()
        while time.monotonic() - calm < 0.6:
            running.processEvents()
            time.sleep(0.01)
            calm = calm if until() else time.monotonic()

    def shoot(name: str) -> None:
        wait(lambda: window.desk and window.desk.jobs.idle)
        window.grab().save(str(IMAGES / f"{name}.png"))

    window = Window()
    theme.apply("light")
    window.resize(1280, 720)
    window.show()
    window.workspaces.open(folder / "My workspace.tonebench")
    wait(lambda: window.desk)
    assert isinstance(window.current, HomeScreen)
    shoot("home")
    window.current.try_example()
    shoot("results")
    window.go("Experiments", 1)
    designing: object = window.current
    assert isinstance(designing, ExperimentsScreen)
    designing.designer.go(len(designing.designer.steps) - 1)
    shoot("designer")
    window.go("Data")
    shoot("data")
    assert window.desk
    workspace, services, progress = window.desk.workspace, window.services, Progress()
    comparison = add_worksheet(workspace, "Which prompt is better?", _two_prompts(workspace))
    window.go("Experiments", comparison)
    shoot("comparing")
    designing.designer.go(2)
    shoot("measures")
    entry = designs(workspace).get(comparison)
    window.desk.begin(launch(workspace, services, entry.name, entry.body, progress))
    shoot("scorecard")
    results: object = window.current
    assert isinstance(results, ResultsScreen)
    results.charts.checks_wanted.emit()
    shoot("checks")
    window.go("Results", finished_examples()[-1].open(workspace, progress))
    shoot("study")
    ladder = Ladder(dataset=example_dataset(workspace, progress))
    id = workspace.ladders.add_cells("General knowledge", ladder, unbuilt_cells(workspace, ladder))
    build(workspace, services, id, progress)
    window.go("Tone")
    shoot("tone")
    theme.apply("dark")
    window.go("Prompts", workspace.templates.add("Quiz page", Template(system=TESTY, user="{{ question }}")))
    shoot("prompts")
    theme.apply("light")
    run_study(workspace, services, published_study(workspace, progress), progress)
    window.go("Lab")
    shoot("lab")
    window.close()
    wait(lambda: not window.isVisible())


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TONEBENCH_HOME"] = home
        main(Path(home))
