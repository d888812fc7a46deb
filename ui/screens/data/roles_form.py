"""What each column means, shown and changeable."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QMenu, QSizePolicy, QWidget

from ui.problems import guarded
from ui.widgets.basics import STRETCH, button, column, form, label, row, say, tip
from ui.widgets.inputs import Picker
from workbench.datasets import RECORDED_REPLY, RECORDED_TOOL_CALLS, TARGET_FORMS, Roles, Table, guess_roles, labels_of
from workbench.system import shorten
from workbench.tasks import TASKS, ItemMaker, TaskName, role_warnings

ROLES = {
    "question": ("Input", "The text that the model is asked about."),
    "follow_up": ("Next message", "What is asked after the model's first reply."),
    "context": ("Context", "A passage that goes with the input."),
    "target": ("Right answer", "What a reply is graded against, or the judge's reference. The model never sees it."),
    "group": ("Group", "A topic or category, to break results down by."),
    "cluster": (
        "Belong together by",
        "Rows with the same value here belong together, such as questions on one passage. They count as one piece of "
        "evidence, which a study calls a cluster.",
    ),
    "id": ("Id", "Names each row in exports. Without it, they are numbered."),
}

_RARE = ("follow_up", "context", "cluster", "id")  # shown once they have a column, or are asked for
_WIDEST_PICKER = 230  # pixels
_ARROW_AND_MARGINS = 48
_INDEPENDENT = ""  # no column has this name
_NO_CLUSTER: list[tuple[str | None, str]] = [(None, "Automatic"), (_INDEPENDENT, "None")]


def headers(columns: list[str], roles: Roles) -> list[str]:
    meanings = dict.fromkeys(roles.options, "Option") | {
        getattr(roles, role): name for role, (name, _) in ROLES.items() if role != "cluster"
    }
    meanings |= {roles.history: "Said before", roles.attachment: "Picture", roles.tools: "Tools"}
    meanings |= {RECORDED_REPLY: "What was sent", RECORDED_TOOL_CALLS: "Tools it called"}
    if roles.cluster:
        meanings[roles.cluster] = (
            f"{meanings[roles.cluster]}, relates rows" if roles.cluster in meanings else "Relates rows"
        )
    return [shorten(name, 40) + (f"\n▸ {meanings[name]}" if name in meanings else "\n") for name in columns]


def text_columns(columns: list[str], roles: Roles) -> list[str]:
    """Those that can be given a role: not the ones that hold JSON."""
    return [name for name in columns if name not in (*roles.enclosures(), RECORDED_TOOL_CALLS)]


class RolesForm(QWidget):
    """Lets the user say which column has which role."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self._sample = Table([], [])
        self.roles = Roles()
        self.used_fields: set[str] = set()  # by the wordings, where they are known
        self._settled: set[str] = set()  # the roles that the user has chosen here
        self.task = Picker("Task", self._set_task, [(name, task.title) for name, task in TASKS.items()])
        self.pickers = {role: Picker(name, partial(self._pick, role)) for role, (name, _) in ROLES.items()}
        for role, picker in self.pickers.items():
            picker.setToolTip(tip(ROLES[role][1]))
        self._options = button("", None)
        self._menu = QMenu(self)
        self._options.setProperty("dropdown", True)
        self._options.setMenu(self._menu)
        self._options.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._form_of_target = Picker(
            "Given as", lambda: self._set(target_form=self._form_of_target.value), TARGET_FORMS.items()
        )
        fields: list[tuple[str, QWidget]] = [(ROLES[role][0], picker) for role, picker in self.pickers.items()]
        fields[3:4] = [("Options", self._options), fields[3], ("Given as", self._form_of_target)]
        self._form = form(*fields)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)  # a long name stands under its role
        self._more = button("More roles", self._unfold, "quiet", "chevron-down")
        self._example = label(look="small")
        self._warnings = label(look="warning")
        top = label("The model's task", "strong"), self.task, label("Columns", "strong")
        self.setLayout(column(*top, self._form, row(self._more, STRETCH), self._example, self._warnings, STRETCH))

    def load(self, sample: Table, roles: Roles, task: TaskName) -> None:
        if (sample.columns, roles) != (self._sample.columns, self.roles):
            self._settled.clear()
        self._sample = sample
        self.roles = roles
        self.task.put(task)
        for role, picker in self.pickers.items():
            unnamed = _NO_CLUSTER if role == "cluster" else [(None, "None")]
            picker.offer([*unnamed, *((name, name) for name in text_columns(sample.columns, roles))])
        self._menu.clear()
        for name in sample.columns:
            action = self._menu.addAction(name.replace("&", "&&"))
            action.setCheckable(True)
            action.triggered.connect(guarded(self, self._tick_options))
        self._show()

    def _unfold(self) -> None:
        self._more.hide()
        self._show()
        self.pickers["context"].setFocus()

    def _pick(self, role: str) -> None:
        picked = self.pickers[role].value
        if role == "cluster":
            self._set(cluster=picked or None, independent=picked == _INDEPENDENT)
            return
        if role == "target" and picked is None and TASKS[self.task.value].has_right_answers:
            self.task.put("open")
            self.roles = self.roles.model_copy(update={"options": ()})
        rivals = [other for other in ROLES if other not in (role, "cluster")]
        freed = {other: None for other in rivals if picked and getattr(self.roles, other) == picked}
        self._set(**freed | {role: picked})

    def _set_task(self) -> None:
        """A column that was taken for the right answer is a plain one again, where the task has no use for it."""
        if not TASKS[self.task.value].uses_target:
            self.roles = self.roles.model_copy(update={"target": None, "options": ()})
        self._announce()

    def _tick_options(self) -> None:
        ticks = zip(self._sample.columns, self._menu.actions(), strict=True)
        self._set(options=tuple(name for name, action in ticks if action.isChecked()))

    def _set(self, **changes: Any) -> None:
        given = dict(self.roles) | changes
        self._settled |= changes.keys()
        if changes.keys() & {"target", "options"}:
            del given["target_form"]
            self._settled.discard("target_form")
        self.roles = guess_roles(self._sample, given)
        self._announce()

    def _announce(self) -> None:
        self._show()
        self._changed()

    def _show(self) -> None:
        roles = self.roles
        sample = self._sample
        task = TASKS[self.task.value]
        for role, picker in self.pickers.items():
            picker.put(_INDEPENDENT if role == "cluster" and roles.independent else getattr(roles, role))
            needed = picker.fontMetrics().horizontalAdvance(picker.currentText()) + _ARROW_AND_MARGINS
            picker.setMinimumWidth(min(_WIDEST_PICKER, needed))
        self._form_of_target.put(roles.target_form)
        for name, action in zip(sample.columns, self._menu.actions(), strict=True):
            action.setChecked(name in roles.options)
        several = len(roles.options) > 1
        self._options.setText(
            f"{len(roles.options)} columns" if several else shorten("".join(roles.options), 16) or "None"
        )
        for field in (self._options, self._form_of_target):
            self._form.setRowVisible(field, task.has_options)
        for role in _RARE:
            is_set = getattr(roles, role) or role in self._settled or (role == "cluster" and roles.independent)
            self._form.setRowVisible(self.pickers[role], bool(is_set) or self._more.isHidden())
        if not task.has_turns or (roles.history and not roles.follow_up):
            self._form.setRowVisible(self.pickers["follow_up"], False)
        example = ""
        if roles.target and sample.rows:
            labels = labels_of(sample.column(roles.target))
            item = ItemMaker(sample.columns, roles, self.task.value, labels).make("", sample.rows[0])
            answer = f"{item.target}: {item.choices[item.target]}" if item.target in item.choices else item.target
            example = f"In row 1 the right answer is “{shorten(answer, 60)}”." if answer else ""
        say(self._example, example)
        say(self._warnings, "\n".join(role_warnings(sample, roles, self.task.value, self._settled, self.used_fields)))
