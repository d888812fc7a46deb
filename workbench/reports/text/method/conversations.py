"""Follow-ups and a simulated user, in the words of the documents and the notes."""

from workbench.experiments.design import Variant
from workbench.experiments.plan import Plan
from workbench.system.text.phrases import count


def users_side(plan: Plan, variant: Variant) -> dict[str, str]:
    """Its texts beside the prompt, each under its label."""
    if variant.manner:
        return {"Manner of the simulated user": variant.manner}
    follow_ups = plan.follow_ups_of(variant)
    if len(follow_ups) == 1:
        return {"Follow-up": follow_ups[0]}
    return {f"Follow-up {number}": text for number, text in enumerate(follow_ups, 1)}


def conversation_method(plan: Plan) -> list[str]:
    if plan.partner and plan.partner.model:
        return [
            f"The user was played by {plan.partner.model.label}, for {count(plan.partner.turns, 'turn')}. It was given "
            "the item as its goal and the variant's manner, and never saw the prompt under test. The model under test "
            "saw only its messages. Each conversation was scored once, as a whole."
        ]
    if plan.most_follow_ups > 1:
        how_many = "" if len({len(plan.follow_ups_of(variant)) for variant in plan.variants}) == 1 else "up to "
        return [
            f"After the first reply came {how_many}{plan.most_follow_ups} follow-up messages, one after another, "
            "whatever the model answered. Each conversation was analysed once, as it stood after the last."
        ]
    if plan.follow_ups:
        return ["A follow-up message came after the reply, and only the reply to it was analysed."]
    return []


def conversation_notes(plan: Plan) -> list[str]:
    notes = []
    if plan.partner_model:
        notes.append(f"The user was played by {plan.partner_model.label}. Real people may write otherwise.")
        if plan.needs_judge and len({variant.manner for variant in plan.variants}) > 1:
            notes.append("The judge read the user's messages too, so their manner may have swayed it.")
    elif plan.most_follow_ups > 1:
        notes.append("Each conversation counts once, as it stood after its last follow-up.")
    elif plan.follow_ups:
        notes.append("The figures are those of the last turn, after the follow-up.")
    if plan.blocks > 1 and len({tuple(plan.follow_ups_of(variant)) for variant in plan.variants}) > 1:
        notes.append("Each follow-up has one wording, so what is due to it holds only for that sentence.")
    return notes
