"""Makes the manual's screenshots from the finished examples and one more real run. It needs a display.

python packaging/screenshots.py
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ui.application import application
from ui.theme import theme
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.saved_prompts import pasted_text
from workbench.experiments.design.worksheets import Worksheet, add_worksheet
from workbench.experiments.plan import plan_of
from workbench.ladders.ladder import Ladder
from workbench.packages import finished_examples
from workbench.prompts import Template
from workbench.runs.services import Services
from workbench.starters.from_run import design_of_run
from workbench.starters.ready_made import example_dataset
from workbench.store import Workspace
from workbench.studies.lans.builder import build, unbuilt_cells
from workbench.studies.rechecks import rechecks_of_prompt, start_recheck
from workbench.system.progress import Progress

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
QUIZ = """Hello, and thank you for your help. You answer questions on a quiz page for children.

- Give the answer in one short sentence.
- Never make fun of a question.
- Try not to be useless this time.
- End with a fun fact."""


def _comparison_like(workspace: Workspace, run: int) -> int:
    current, rewrite = (pasted_text(variant.template) for variant in plan_of(workspace.runs.get(run)).variants)
    sheet = Worksheet(design=design_of_run(workspace, run), pasted=Pasted(texts=(current, rewrite)))
    return add_worksheet(workspace, "Which prompt is better?", sheet.followed(workspace))


def _ladder(workspace: Workspace, services: Services) -> int:
    ladder = Ladder(dataset=example_dataset(workspace, Progress()))
    id = workspace.ladders.add_cells("General knowledge", ladder, unbuilt_cells(workspace, ladder))
    build(workspace, services, id, Progress())
    return id


def main(folder: Path) -> None:
    running = application()
    from ui.window import Window

    def wait(until: Callable[[], object]) -> None:
        calm = time.monotonic()
        while time.monotonic() - calm < 1.5:
            running.processEvents()
            time.sleep(0.01)
            calm = calm if until() else time.monotonic()

    def rest() -> None:
        wait(lambda: window.desk and window.desk.jobs.idle)

    def shoot(name: str, screen: str, id: int = 0) -> None:
        window.go(screen, id)
        rest()
        window.grab().save(str(IMAGES / f"{name}.png"))

    window = Window()
    theme.apply("light")
    window.resize(1280, 720)
    window.show()
    window.workspaces.open(folder / "My workspace.tonebench")
    rest()
    assert window.desk
    workspace = window.desk.workspace
    comparison, study = (example.open(workspace, Progress()) for example in finished_examples())
    [prompt] = workspace.templates.all()
    shoot("decision", "Results", comparison)
    shoot("study", "Results", study)
    shoot("comparing", "Experiments", _comparison_like(workspace, comparison))
    shoot("tone", "Tone", _ladder(workspace, window.services))
    theme.apply("dark")
    shoot("prompts", "Prompts", workspace.templates.add("Quiz page", Template(system=QUIZ, user="{{ question }}")))
    theme.apply("light")
    [recheck] = rechecks_of_prompt(workspace, prompt.id)
    window.desk.begin(start_recheck(workspace, window.services, recheck, Progress()))
    rest()
    shoot("history", "Prompts", prompt.id)
    shoot("home", "Home")
    window.close()
    wait(lambda: not window.isVisible())


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TONEBENCH_HOME"] = home
        main(Path(home))
