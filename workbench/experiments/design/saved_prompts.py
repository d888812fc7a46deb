"""Pasted prompts under Prompts: the same text is the same prompt, and a rewrite of it is one of its versions."""

import itertools
import re

from workbench.experiments.design.pasted import ITEM, Pasted
from workbench.experiments.design.worksheets import Worksheet
from workbench.prompts import Template
from workbench.prompts.placeholder import as_sent, as_template, placeholders, with_tags_restored
from workbench.prompts.sentences import sentences_of
from workbench.store import Workspace
from workbench.system.text.phrases import first_words, name_from

_ALIKE = 0.6  # the share of their pairs of words that two versions of one prompt have in common
_NAME_LETTERS = 36
_FEWEST_NAMING = 3  # words; a heading such as “Role” names nothing
_OPENING = re.compile(r"^\W*(?:(?:you are|you['’]re|act as|you)\s+)?(?:(?:an?|the)\s+)?", re.IGNORECASE)


def saved_templates(pasted: Pasted, workspace: Workspace, dataset: int | None) -> list[Template]:
    """Of the texts that are not empty."""
    data = workspace.datasets.find(dataset)
    filled = pasted.columns_for(data.body.columns) if data else {}
    question = data.body.roles.question if data else None
    templates = []
    for text in filter(str.strip, pasted.texts):
        holds_item = bool(question) and any(filled.get(found.text) == question for found in placeholders(text))
        templates.append(saved_template(text, in_user_message=pasted.in_user_message, holds_item=holds_item))
    return templates


def saved_template(text: str, *, in_user_message: bool = False, holds_item: bool = False) -> Template:
    """Its placeholders stay as their owner wrote them."""
    body = with_tags_restored(as_template(text.strip(), {}), [])
    if not in_user_message:
        return Template(system=body, user=ITEM)
    return Template(user=body if holds_item or ITEM in body else f"{body}\n\n{ITEM}")


def pasted_text(template: Template) -> str:
    """What its owner would paste. One with words in both messages cannot be pasted, and gives them both."""
    if template.system and _user_message(template) == ITEM:
        return as_sent(template.system)
    return as_sent(template.text.removesuffix(f"\n\n{ITEM}"))


def can_be_pasted(template: Template) -> bool:
    """Whether it is one message, with no loop or condition."""
    text = pasted_text(template)
    in_user_message = not template.system
    same = [saved_template(text, in_user_message=in_user_message, holds_item=holds) for holds in (False, True)]
    return Template(system=template.system.strip(), user=_user_message(template)) in same


def known_prompt(workspace: Workspace, text: str) -> int | None:
    """The prompt that has or had this text, else the pasted one that it is most like, if they are much alike."""
    templates = workspace.templates
    words = text.split()
    if not words:
        return None
    entries = templates.all()
    for entry in entries:
        if pasted_text(entry.body).split() == words:
            return entry.id
    pairs = _pairs(words)
    likeness = {}
    for entry in entries:
        wordings = [entry.body, *(version.template for version in templates.versions(entry.id))]
        others = [pasted_text(wording).split() for wording in wordings]
        if words in others:
            return entry.id
        if templates.is_pasted(entry.id):
            likeness[entry.id] = max(_share_in_common(pairs, _pairs(other)) for other in others)
    likest = max(likeness, key=lambda id: likeness[id], default=None)
    return likest if likest and likeness[likest] >= _ALIKE else None


def with_prompt_saved(workspace: Workspace, sheet: Worksheet) -> Worksheet:
    """The first pasted text is under Prompts. Until it is run, a prompt that was added for it follows its edits."""
    if sheet.pasted is None or workspace.read_only:
        return sheet
    templates = workspace.templates
    first = next(iter(saved_templates(sheet.pasted, workspace, sheet.design.dataset)), None)
    if first is None:
        return sheet
    text = pasted_text(first)
    known = known_prompt(workspace, text)
    draft = templates.find(sheet.prompt)
    if draft and not templates.versions(draft.id) and known in (None, draft.id):
        if draft.body != first:
            templates.follow(draft.id, first)
        if draft.name == name_for(pasted_text(draft.body)):
            templates.rename(draft.id, name_for(text))
        return sheet
    if known:
        templates.keep_version(known)  # so that no edit here can overwrite it
        return sheet.but(prompt=known)
    return sheet.but(prompt=templates.add_pasted(name_for(text), first))


def keep_pasted_versions(workspace: Workspace, sheet: Worksheet) -> None:
    """For a launch. The current text goes into use unless it is an earlier version. A rewrite waits to be taken."""
    templates = workspace.templates
    entry = templates.find(sheet.prompt)
    if sheet.pasted is None or entry is None:
        return
    with workspace.connection.writing():
        in_use = templates.kept_number(entry.id)
        templates.mark_as_pasted(entry.id)
        saved = saved_templates(sheet.pasted, workspace, sheet.design.dataset)
        numbers = [_version_for(workspace, entry.id, template) for template in saved]
        if sheet.pasted.texts[0].strip() and numbers[0] > in_use:
            templates.use_version(entry.id, numbers[0])


def name_for(text: str) -> str:
    """From its first sentence, so that “You are the support agent of Acme.” gives “Support agent of Acme”."""
    for sentence in sentences_of(text[:2000]):
        if len(sentence.split()) >= _FEWEST_NAMING or len(sentence) > _NAME_LETTERS:
            name = name_from(_OPENING.sub("", sentence).rstrip(".:!*# "), _NAME_LETTERS)
            return name[:1].upper() + name[1:] or "My prompt"
    return first_words(text, _NAME_LETTERS).rstrip(".")


def _version_for(workspace: Workspace, prompt: int, template: Template) -> int:
    """A copy often differs in its line endings, or in spaces at the ends of its lines. It is the same version."""
    for version in workspace.templates.versions(prompt):
        if is_same_text(version.template, template):
            return version.number
    return workspace.templates.add_version(prompt, template)


def is_same_text(first: Template, second: Template) -> bool:
    has_same_system = _lines(first.system) == _lines(second.system)
    return has_same_system and _lines(_user_message(first)) == _lines(_user_message(second))


def _user_message(template: Template) -> str:
    """Whoever writes only a system message means each input to follow it."""
    return template.user.strip() or (ITEM if template.system.strip() else "")


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip().splitlines()]


def _pairs(words: list[str]) -> set[tuple[str, str]]:
    return set(itertools.pairwise(word.casefold() for word in words))


def _share_in_common(first: set[tuple[str, str]], second: set[tuple[str, str]]) -> float:
    return len(first & second) / max(1, len(first), len(second))
