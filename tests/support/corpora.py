"""A small corpus of formal and casual requests, written for the tests."""

import itertools

from workbench.datasets import Table

_TASKS = [
    f"{verb} the {thing}"
    for verb, thing in itertools.product(
        ("check", "send", "fix", "move", "print"), ("file", "map", "list", "photo", "bill", "note")
    )
]
_FRAMES = {
    "formal": [
        "Dear colleague, could you please {}? Thank you.",
        "I apologize, but would you {}?",
        "Perhaps you might {}.",
    ],
    "casual": ["hey, {} lol", "So why not {}?", "yo just {}, it's awful"],
}


def requests():
    return Table(
        ["text", "label"],
        [[frame.format(task), label] for label, own in _FRAMES.items() for frame in own for task in _TASKS],
    )
