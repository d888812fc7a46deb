"""The tasks that there are, in the order in which they are offered."""

from workbench.tasks.answered import ChoiceTask, LabelTask, NumberTask, TextTask
from workbench.tasks.free import JudgedTask, OpenTask
from workbench.tasks.task import Task, TaskName

TASKS: dict[TaskName, Task] = {
    task.name: task for task in (ChoiceTask(), LabelTask(), NumberTask(), TextTask(), OpenTask(), JudgedTask())
}
