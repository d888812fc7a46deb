"""The short way for a prompt's owner: a design for two pasted prompts."""

import re
from datetime import date

from workbench.experiments.design import Design, designs
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.saved_prompts import keep_pasted_versions, with_prompt_saved
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.design.worksheets import (
    Worksheet,
    add_worksheet,
    save_worksheet,
    worksheet_of,
)
from workbench.starters.model_choice import likely_models
from workbench.starters.right_answers import usual_measure
from workbench.store import Workspace
from workbench.system.text.phrases import day

COMPARISON_NAME = "Which prompt is better?"
LONE_TEST_NAME = "Test my prompt"
_STOCK_NAME = re.compile(rf"({re.escape(COMPARISON_NAME)}|{LONE_TEST_NAME})( \(\d+\))?")
_LEAVE_EMPTY = "Paste your prompt on the left, and leave the rewrite empty."


def new_comparison(workspace: Workspace) -> int:
    return design_for_pasting(workspace, COMPARISON_NAME)


def new_lone_test(workspace: Workspace) -> int:
    """It is a comparison whose rewrite is left empty."""
    id = design_for_pasting(workspace, LONE_TEST_NAME)
    save_worksheet(workspace, id, worksheet_of(workspace, id).but(hint=_LEAVE_EMPTY))
    return id


def design_for_pasting(
    workspace: Workspace, name: str, improve: Improving | None = None, *, trim: Trimming | None = None
) -> int:
    """A design with a judge's preference as its main measure. One that was begun and left empty is used again."""
    model, judge = likely_models(workspace)
    design = Design(
        task="open",
        measures=[usual_measure()],
        models=[model] if model else [],
        judge=judge,
        improve=improve,
        trim=trim,
    )
    sheet = Worksheet(design=design, pasted=Pasted(), is_unnamed=True).followed(workspace)
    for entry in designs(workspace).all():
        is_empty = worksheet_of(workspace, entry.id).pasted == sheet.pasted
        is_empty = is_empty and not (entry.body.documents or entry.body.tools or entry.body.reply_schema)
        if is_empty and bool(entry.body.improve) == bool(improve) and bool(entry.body.trim) == bool(trim):
            save_worksheet(workspace, entry.id, sheet)
            if _STOCK_NAME.fullmatch(entry.name) and not entry.name.startswith(name):
                designs(workspace).rename(entry.id, name)
            return entry.id
    return add_worksheet(workspace, name, sheet)


def ready_for_launch(workspace: Workspace, id: int, sheet: Worksheet) -> Worksheet:
    """The pasted texts become versions of their prompt, and a design with a stock name takes that prompt's."""
    sheet = with_prompt_saved(workspace, sheet).holding_its_measures()
    keep_pasted_versions(workspace, sheet)
    shelf = designs(workspace)
    name = re.sub(r" \(\d+\)$", "", shelf.get(id).name)
    prompt = workspace.templates.find(sheet.prompt)
    if prompt and _STOCK_NAME.fullmatch(name):
        shelf.rename(id, f"{prompt.name}: {'tests' if name == LONE_TEST_NAME else 'rewrites'}")
        return sheet.but(is_unnamed=True)
    if prompt and re.fullmatch("(Improve|Trim) my prompt", name):  # a search, whose test takes its name
        shelf.rename(id, f"{name.removesuffix('my prompt')}“{prompt.name}”, {day(date.today())}")
    return sheet
