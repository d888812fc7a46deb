"""For a report's method: what went to the models besides the wordings."""

from collections.abc import Callable

from workbench.chat import CallOptions
from workbench.datasets import Roles
from workbench.experiments.design import DOCUMENTS
from workbench.experiments.plan import Plan
from workbench.system.text.phrases import count, first_few, listing, shorten

_MOST_NAMED = 12
_MOST_VALUES = 30
_OF_A_TURN = "item"  # the column of ids, where a log was cut at every turn


def materials_in_words(plan: Plan) -> list[str]:
    said = [*_rotated_values(plan), *_conversations(plan), *_documents(plan)]
    said += _by_variant(plan, _tools)
    if plan.source.roles.tools:
        said.append("Each item's own tools were on offer.")
    if has_tools(plan):
        said.append("No tool was ever run.")
    said += _by_variant(plan, _schema)
    for variant in plan.variants:
        if variant.recorded:
            said.append(
                f"“{variant.name}” was put to no model: it stands for the replies that the log had, which were "
                "written at another time, perhaps by another model or a person."
            )
    return said


def also_judged(plan: Plan) -> list[str]:
    """What a judge is shown besides the item's text and the replies."""
    roles = plan.source.roles
    shown = {
        "the earlier messages": bool(roles.history),
        "the pictures": bool(roles.attachment),
        "the documents": bool(plan.documents),
        "the calls of tools": has_tools(plan),
    }
    return [name for name, is_shown in shown.items() if is_shown]


def has_tools(plan: Plan) -> bool:
    return bool(plan.source.roles.tools) or any(plan.options_of(variant).tools for variant in plan.asked_variants)


def _rotated_values(plan: Plan) -> list[str]:
    said = []
    for variant in plan.variants:
        for name, entries in variant.rotated.items():
            values = first_few((shorten(entry, 40) for entry in entries), _MOST_VALUES)
            said.append(f"In “{variant.name}”, each of these values of “{name}” made one wording: {values}.")
    return said


def _conversations(plan: Plan) -> list[str]:
    roles = plan.source.roles
    said = []
    if roles.history:
        said.append(_cut(roles))
        said.append("The earlier messages were sent as they were logged, and only an item's last one was worded anew.")
    if roles.attachment:
        said.append("An item's pictures were sent with its text, alike in every variant.")
    return said


def _cut(roles: Roles) -> str:
    """The importer gives turns an id of their own, and ties them by conversation. Other roles tell neither way."""
    if roles.id == _OF_A_TURN and roles.cluster:
        return "Every message of the user's in a conversation was an item, and a conversation's items were one cluster."
    if roles.id != _OF_A_TURN and roles.cluster in (None, roles.id):
        return "Each conversation was one item, and only the user's last message was asked."
    return "Each item was a conversation up to a message of the user's."


def _documents(plan: Plan) -> list[str]:
    if not plan.documents:
        return []
    named = [f"“{document.name}” ({count(document.characters, 'character')})" for document in plan.documents]
    said = f"The text of {first_few(named, _MOST_NAMED)}"
    users = [f"“{variant.name}”" for variant in plan.asked_variants if DOCUMENTS in variant.fields]
    if not users:
        return [f"{said} was attached, but was part of no prompt."]
    whose = "every prompt" if len(users) == len(plan.asked_variants) else f"the prompt of {listing(users)} only"
    return [f"{said} was part of {whose}."]


def _by_variant(plan: Plan, clause: Callable[[CallOptions], str]) -> list[str]:
    """Variants of which the same is true share a sentence."""
    variants: dict[str, list[str]] = {}
    for variant in plan.asked_variants:
        variants.setdefault(clause(plan.options_of(variant)), []).append(f"“{variant.name}”")
    said = []
    for words, names in variants.items():
        if words:
            said.append(f"The model {words}." if len(variants) == 1 else f"With {listing(names)}, the model {words}.")
    return said


def _tools(options: CallOptions) -> str:
    names = [f"“{tool.name}”" for tool in options.tools]
    if not names:
        return ""
    said = f"could call the {'tool' if len(names) == 1 else 'tools'} {first_few(names, _MOST_NAMED)}"
    canned = [f"“{tool.name}”" for tool in options.tools if tool.result is not None]
    return f"{said}, and went on after a canned result from {first_few(canned, _MOST_NAMED)}" if canned else said


def _schema(options: CallOptions) -> str:
    if options.reply_schema is None:
        return ""
    properties = options.reply_schema.get("properties")
    fields = [f"“{name}”" for name in properties] if isinstance(properties, dict) else []
    said = "had to reply in JSON, by a schema"
    return (
        f"{said} with the {'field' if len(fields) == 1 else 'fields'} {first_few(fields, _MOST_NAMED)}"
        if fields
        else said
    )


def translations_in_words(plan: Plan) -> list[str]:
    translators = dict.fromkeys(variant.translated_by for variant in plan.variants if variant.translated_by)
    if not translators:
        return []
    return [
        f"The translations are model-written, by {listing(translators)}, so a difference between languages may be due "
        "to the translation."
    ]
