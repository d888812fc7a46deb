"""What `ladder` and `lab` share: a model that may help, and a workspace that may be a passing one."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.files import FILE
from workbench.cli.terminal import watched
from workbench.system.errors import UserError
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from workbench.providers import Model
    from workbench.runs.services import Services
    from workbench.store import Workspace


def helper_options(about: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in (
            click.option("--workspace", "file", type=FILE, help="Keep the result here, and reuse the model's replies."),
            click.option("--budget", type=click.FloatRange(0), metavar="USD", help="Never spend more than this."),
            click.option("--base-url", metavar="URL", help="The model's address."),
            click.option("--provider", metavar="NAME", help="The model's provider. By default, openai."),
            click.option("--model", metavar="NAME", help=about),
        ):
            command = option(command)
        return command

    return decorate


def named_model(name: str | None, provider: str | None, base_url: str | None) -> "Model | None":
    from pydantic import ValidationError

    from workbench.experiments.files.parser import explain
    from workbench.providers import Model
    from workbench.providers.builtin import runs_here

    try:
        provider = provider or ("builtin" if name and runs_here(name) else None)
        return Model(model=name, provider=provider, base_url=base_url) if name else None
    except ValidationError as error:
        raise UserError(f"An option is wrong: {explain(error)}") from error


@contextlib.contextmanager
def side_job(file: Path | None) -> Iterator[tuple["Workspace", "Services", Progress]]:
    from workbench.runs.services import Services
    from workbench.store import Workspace

    with contextlib.ExitStack() as stack:
        path = file or Path(stack.enter_context(tempfile.TemporaryDirectory()), "passing.tonebench")
        workspace = stack.enter_context(Workspace(path))
        yield workspace, stack.enter_context(contextlib.closing(Services())), stack.enter_context(watched())
