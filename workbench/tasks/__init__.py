"""What differs by task: what each needs of the data, offers to templates, and measures by default.

No other package branches on a task's name. It looks the task up in `TASKS` and asks it.
"""

from workbench.tasks.guessing import guess_roles_and_task, guess_task, role_warnings
from workbench.tasks.items import Item, ItemMaker
from workbench.tasks.known import TASKS
from workbench.tasks.task import Task, TaskName

__all__ = ["TASKS", "Item", "ItemMaker", "Task", "TaskName", "guess_roles_and_task", "guess_task", "role_warnings"]
