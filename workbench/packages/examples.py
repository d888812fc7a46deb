"""The real runs that come with Tonebench. packaging/finished_examples.py makes their packages."""

from dataclasses import dataclass

from workbench.experiments.design.saved_prompts import known_prompt, pasted_text
from workbench.experiments.plan import plan_of
from workbench.store import Workspace
from workbench.system import paths
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class FinishedExample:
    """A package, and what Home says of it without opening it. A test holds these figures to the package's."""

    name: str
    about: str
    invitation: str
    package: str  # among the resources
    measure: str
    names: list[str]
    shares: dict[str, list[float]]  # by series, one for each name
    prompt: str = ""  # if its two variants are versions of one prompt: the name for that under Prompts

    def open(self, workspace: Workspace, progress: Progress) -> int:
        """Gives its run, which is added only once."""
        from workbench.packages.opener import open_package  # here, so that the window opens sooner

        run = open_package(workspace, paths.resource(self.package), progress).run
        if self.prompt:
            _keep_prompt(workspace, run, self.prompt)
        return run


def finished_examples() -> list[FinishedExample]:
    return [FinishedExample(**entry) for entry in paths.yaml_resource("finished_examples.yaml")]


def _keep_prompt(workspace: Workspace, run: int, name: str) -> None:
    current, rewrite = (variant.template for variant in plan_of(workspace.runs.get(run)).variants)
    if not workspace.read_only and known_prompt(workspace, pasted_text(current)) is None:
        prompt = workspace.templates.add_pasted(name, current)
        workspace.templates.keep_version(prompt)
        workspace.templates.add_version(prompt, rewrite)
