"""The `tonebench` command, and how its failures reach the user."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from workbench import __version__
from workbench.cli.cancel import cancel
from workbench.cli.desktop import Desktop
from workbench.cli.export import export
from workbench.cli.files import analyze, inspect, score
from workbench.cli.lab import lab
from workbench.cli.ladders import ladder
from workbench.cli.runs import run
from workbench.cli.search import improve, trim
from workbench.cli.terminal import complain
from workbench.system import logs
from workbench.system.errors import Cancelled, UserError
from workbench.system.safe_writes import is_disk_full

INTERRUPTED = 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="Tonebench %(version)s")
@click.pass_context
def tonebench(context: click.Context) -> int:
    """Find out whether a prompt's wording changes how well a model does.

    With no command, or with the name of a workspace, this opens the window.
    """
    return 0 if context.invoked_subcommand else int(context.obj.open_window(None))


@tonebench.command("self-test")
@click.pass_obj
def self_test(desktop: Desktop) -> None:
    """Open the window, write and read files, score a text and run a tiny experiment."""
    desktop.self_test()


for command in (run, cancel, improve, trim, export, analyze, inspect, score, ladder, lab):
    tonebench.add_command(command)


def main(arguments: Sequence[str], desktop: Desktop) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would have a code page that lacks most letters
            stream.reconfigure(encoding="utf-8", errors="replace")
    logs.start_logging()
    atexit.register(gc.freeze)
    sys.setswitchinterval(0.0005)  # replies and the window's events wait this long for the interpreter's lock
    try:
        if len(arguments) == 1 and arguments[0].lower().endswith(".tonebench"):
            return desktop.open_window(Path(arguments[0]))
        return int(tonebench.main(list(arguments), "tonebench", standalone_mode=False, obj=desktop) or 0)
    except click.ClickException as error:
        complain(error.format_message())
        return error.exit_code
    except UserError as error:
        complain(str(error))
    except (Cancelled, click.Abort, KeyboardInterrupt):
        complain("Stopped.")
        return INTERRUPTED
    except Exception as error:
        if is_disk_full(error):
            complain("The disk is full, so the output is incomplete. Free some space, or choose another place.")
            return 1
        logs.record_bug(error)
        complain(f"Tonebench met an unexpected problem; your work is kept, and the details are in {logs.log_file()}.")
    return 1
