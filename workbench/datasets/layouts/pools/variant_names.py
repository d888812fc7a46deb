"""What to call each variant and model, so that one thing has one name and two things have two."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from workbench.datasets.formats.compression import unpacked_name
from workbench.datasets.layouts.results.result_file import ResultFile, distinct_cells
from workbench.system.text.phrases import distinct_names, listing, shorten

_LONGEST = 60


def names_for(files: Sequence[ResultFile], item: str) -> list[str]:
    """For files without variants: by the first thing that they state which tells them apart, or by their names."""
    tasks = [file.task for file in files]
    models = [model_of(file) for file in files]
    settings = _differing_settings(files)
    if _are_parts(files, item):
        folders = [file.path.absolute().parent.name for file in files]
        candidates = [settings, models, folders, [file.started for file in files]]
    else:
        titles = [f"{task} ({own})" if own else task for task, own in zip(tasks, settings, strict=True)]
        candidates = [titles, models]
    for names in candidates:
        is_telling = len(set(names)) > 1 or len(files) == 1
        if all(names) and is_telling and _hold_one_wording_each(names, files, item):
            return names
    return _file_names([file.path for file in files])


def model_of(file: ResultFile) -> str:
    """Empty unless the file is about one model."""
    models = set(file.cells("model"))
    return models.pop() if len(models) == 1 else ""


def differ_in_prompts(first: Iterable[tuple[str, str]], second: Iterable[tuple[str, str]]) -> bool:
    """Each is pairs of an item and its prompt. Whether most of the items in both were never asked alike."""
    prompts: dict[str, set[str]] = {}
    for item, prompt in first:
        if prompt:
            prompts.setdefault(item, set()).add(prompt)
    alike: dict[str, bool] = {}
    for item, prompt in second:
        if prompt and item in prompts:
            alike[item] = alike.get(item, False) or prompt in prompts[item]
    return sum(alike.values()) < len(alike) / 2


def prompts_of(file: ResultFile, item: str) -> list[tuple[str, str]]:
    column = "question" if file.place("prompt") is None else "prompt"
    return list(zip(file.cells(item), file.cells(column), strict=True))


def short_labels(labels: Sequence[str]) -> dict[str, str]:
    """promptfoo labels a prompt with its whole text, after the name of its file if it has one."""
    openings = [label.partition(": ")[0] for label in labels]
    names = []
    for label, opening in zip(labels, openings, strict=True):
        is_a_text = "{{" in label or len(label) > _LONGEST
        is_a_name = opening and "{" not in opening and openings.count(opening) == 1
        names.append(shorten(opening if is_a_text and is_a_name else label, _LONGEST))
    return dict(zip(labels, distinct_names(names), strict=True))


def spelling_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).split()).casefold()


def as_spelt(name: str, known: Sequence[str]) -> str:
    """The known name that the user means, or else theirs."""
    alike = [other for other in known if spelling_key(other) == spelling_key(name)]
    return alike[0] if alike and name not in known else name


def one_spelling(files: Sequence[ResultFile], column: str, differ: Callable[[str, str], bool]) -> list[str]:
    """Gives the first spelling to names that vary only in case or spacing, unless they `differ`. Gives any notes."""
    spellings: dict[str, list[str]] = {}
    for name in distinct_cells(files, column):
        spellings.setdefault(spelling_key(name), []).append(name)
    renamed: dict[str, str] = {}
    notes = []
    for first, *others in spellings.values():
        if same := [other for other in others if not differ(first, other)]:
            renamed |= dict.fromkeys(same, first)
            notes.append(f"{listing(f'“{name}”' for name in [first, *same])} were taken as one, “{first}”.")
    if renamed:
        for file in files:
            file.put(column, [renamed.get(name, name) for name in file.cells(column)])
    return notes


def _differing_settings(files: Sequence[ResultFile]) -> list[str]:
    """For each file, those that another run of the same task had otherwise."""
    found = []
    for file in files:
        others = [other for other in files if other.task == file.task]
        differing = []
        for name, value in file.settings.items():
            if any(other.settings.get(name) != value for other in others):
                differing.append(f"{name}={value}")
        found.append(", ".join(differing))
    texts = list(dict.fromkeys(found))
    short = dict(zip(texts, distinct_names(shorten(text, _LONGEST) for text in texts), strict=True))
    return [short[text] for text in found]


def _are_parts(files: Sequence[ResultFile], item: str) -> bool:
    """Whether the tasks are parts of a benchmark, each with items of its own, and were run more than once."""
    items: dict[str, set[str]] = {}
    for file in files:
        items.setdefault(file.task, set()).update(file.cells(item))
    distinct = len(set().union(*items.values()))
    return 1 < len(items) < len(files) and distinct > 0.9 * sum(map(len, items.values()))


def _hold_one_wording_each(names: Sequence[str], files: Sequence[ResultFile], item: str) -> bool:
    """Files that would be pooled under one name must have sent the same prompts."""
    first: dict[tuple[str, str, str], ResultFile] = {}
    for name, file in zip(names, files, strict=True):
        earlier = first.setdefault((name, file.task, model_of(file)), file)
        if earlier is not file and differ_in_prompts(prompts_of(earlier, item), prompts_of(file, item)):
            return False
    return True


def _file_names(paths: Sequence[Path]) -> list[str]:
    """Where files have one name, their folders tell them apart."""
    stems = [unpacked_name(path).stem for path in paths]
    if len(set(stems)) == len(stems):
        return stems
    for depth in range(min(len(path.absolute().parents) for path in paths)):
        folders = [path.absolute().parents[depth].name for path in paths]
        if len(set(folders)) == len(paths):
            return folders
        both = [f"{folder}/{stem}" for folder, stem in zip(folders, stems, strict=True)]
        if len(set(both)) == len(paths):
            return both
    return distinct_names(stems)
