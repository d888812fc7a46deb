"""Makes a dataset and its variants, in one step, of conditions that were written elsewhere."""

from dataclasses import dataclass

from workbench.datasets import Roles, Table
from workbench.datasets.layouts.conditions import Conditions
from workbench.datasets.roles.column_names import words_in
from workbench.experiments.design import Design, Variant
from workbench.experiments.design.questions import with_variants
from workbench.prompts import Template
from workbench.starters.ready_made import with_dataset
from workbench.store import Workspace
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.tasks import TASKS, TaskName, guess_roles_and_task
from workbench.tasks.items import template_names

_BASELINE_WORDS = {"neutral", "baseline", "control", "original", "plain", "normal"}


@dataclass(frozen=True, slots=True)
class ConditionStudy:
    """The dataset and the variants that a sheet of conditions becomes."""

    conditions: Conditions
    roles: Roles
    task: TaskName
    variants: list[Variant]


def condition_study(conditions: Conditions, with_instruction: bool) -> ConditionStudy:
    """The baseline's column is the item's own text. Without `with_instruction`, each text is the whole prompt."""
    if len(conditions.columns) > limits.VARIANTS:
        raise UserError(f"There are {len(conditions.columns):,} conditions, above the limit of {limits.VARIANTS}.")
    names = sorted(conditions.columns, key=lambda name: not _is_baseline(name))
    table = conditions.table
    question, *others = (conditions.columns[name] for name in names)
    places = [place for place, column in enumerate(table.columns) if column not in others]
    # Other conditions are hidden from the guess, which would take one of them for the right answer.
    places.sort(key=lambda place: table.columns[place] != question)
    rest = Table([table.columns[place] for place in places], [[row[place] for place in places] for row in table.rows])
    roles, task = guess_roles_and_task(rest, {"question": question, "follow_up": None})
    plain = TASKS[task].plain_template(roles).user
    if roles.options == (question,):  # each text has its own options
        plain = plain.replace("\n{{ options }}", "")
    if not with_instruction:
        plain = "\n".join(field for field in ("{{ context }}", "{{ question }}", "{{ options }}") if field in plain)
    fields = {column: field for field, column in template_names(table.columns).items()}
    variants = [
        Variant(
            name=name,
            template=Template(user=plain.replace("{{ question }}", f"{{{{ {fields[conditions.columns[name]]} }}}}")),
        )
        for name in names
    ]
    return ConditionStudy(conditions, roles, task, variants)


def with_conditions(
    workspace: Workspace, design: Design, name: str, study: ConditionStudy, progress: Progress
) -> Design:
    dataset = workspace.datasets.add_table(name, study.conditions.table, study.roles, study.task, progress)
    return with_dataset(workspace, with_variants(design, study.variants), dataset)


def _is_baseline(name: str) -> bool:
    return bool(words_in(name) & _BASELINE_WORDS)
