"""The baseline that a new experiment starts from."""

from workbench.datasets import Task
from workbench.prompts import Template
from workbench.store import Dataset

# By task: the instruction, and the item.
_PLAIN: dict[Task, tuple[str, str]] = {
    "choice": (
        "Pick the right option. Use only one of the options given. Reply with its letter.",
        "Question: {{ question }}\n{{ options }}",
    ),
    "label": (
        "Classify the text as {{ labels }}. Choose the label that fits best. Reply with the label alone.",
        "Text: {{ question }}",
    ),
    "number": (
        "Solve the problem. Work through it step by step. End with the final number.",
        "Problem: {{ question }}",
    ),
    "text": ("Answer the question. Keep the answer short.", "Question: {{ question }}"),
    "judge": ("", "{{ prompt }}"),
}


def plain_template(dataset: Dataset | None, task: Task) -> Template:
    instruction, item = _PLAIN[task]
    context = "Context: {{ context }}\n" if dataset and dataset.roles.context else ""
    return Template(user=f"{instruction}\n\n{context}{item}".lstrip())
