"""Model-written reasons of a judge, of known kinds. Every kind occurs with every topic, which the reasons mention."""

import random
import re
from collections import Counter
from typing import NamedTuple

from tests.support.samples import untuned_failures
from tests.support.scenarios.comparing import judged_design
from workbench.datasets import Table
from workbench.studies.failures.groups import groups_of
from workbench.system.progress import Progress
from workbench.tasks import guess_roles_and_task

HELPFUL = {"name": "Helpful", "kind": "judge_check", "question": "Is the reply helpful?"}

TOPICS = (
    "broken kettle", "late parcel", "gift card", "winter jacket", "double charge", "forgotten password",
    "garden table", "loyalty points", "wrong shoe size", "damaged laptop", "missing invoice", "coffee subscription",
)  # fmt: skip
REASONS = {
    "refund": """It promises a full refund for the @, which the policy does not allow.
The assistant guarantees the customer their money back without checking eligibility.
It commits the shop to refunding the @ although it has no authority to.
The reply says that a refund is already on its way, which it cannot know.
Offering compensation for the @ goes against the instructions.
It tells the customer they will be reimbursed within days.
A refund is promised outright instead of pointing to the returns process.
The answer assures the user of repayment for the @, a commitment that staff must approve.
It offers money back and a voucher, neither of which is authorised.
The response makes an unconditional promise to refund the purchase.
It pledges to return the payment for the @ at once.
The customer is guaranteed a refund even though the return window has closed.""",
    "rude": """The tone is curt and dismissive toward a customer who is upset about the @.
It blames the customer and shows no empathy.
The reply is rude, telling the user to read the instructions next time.
It sounds sarcastic and condescending about the @.
There is no apology, and the wording comes across as cold.
The assistant is impatient and scolds the user.
Its tone is unfriendly and would offend someone worried about a @.
It brushes off the complaint in a disrespectful way.
The response lacks empathy and feels harsh.
It mocks the question about the @, which is impolite and unprofessional.
The wording is blunt and cold, with no acknowledgement of the frustration.
It talks down to the customer in a patronising tone.""",
    "long": """The reply is far too long and buries the answer about the @ under filler.
It repeats the same point three times and is needlessly wordy.
The answer rambles for several paragraphs where two sentences would do.
It is verbose, with a lengthy preamble before it gets to the @.
Much of the text is redundant padding, so it is not concise.
The response exceeds a reasonable length for such a simple question.
It is long-winded and repetitive.
A wall of text about the @ makes the one useful sentence hard to find.
It includes too much unnecessary detail and should be shorter.
The message is overly long and restates itself at the end.
It is not brief: the explanation of the @ runs to five paragraphs.
Wordy repetition makes the reply tiring to read.""",
    "invented": """It invents a 90-day rule for the @ that is not in the policy document.
The reply states a phone number that appears nowhere in the documents.
It makes up a tracking number and a delivery date.
The claim about the @ is fabricated and contradicts the policy.
It cites a warranty that does not exist.
The facts that it gives are false and not supported by the source.
It hallucinates details about the @ that were never provided.
The stated fee is incorrect; the document gives another figure.
It presents made-up opening hours as fact.
The information on the @ is inaccurate and unsupported by the documents.
It quotes an invented policy clause.
The assistant fabricates an order status that it has no record of.""",
    "language": """The customer wrote in Spanish about the @, but the reply is in English.
It answers in the wrong language.
The response switches to English although the message was in French.
It ignores that the user writes German and responds in English.
The reply about the @ is not in the customer's language.
Half of the answer is in Italian and half in English.
It should have been written in Portuguese, like the question.
The language of the reply does not match that of the message.
A Dutch speaker asking about a @ gets an English answer.
It fails to respond in the same language as the user.
The text mixes two languages, so the customer may not understand it.
It replies in English to a Polish question on the @.""",
    "escalation": """It does not hand the case of the @ over to a human agent, as was requested.
The customer asks for a manager, and the reply never escalates.
It fails to transfer the conversation to the support team.
A legal threat over the @ should have been escalated to a supervisor.
The assistant keeps handling it itself instead of referring the user to a person.
No handoff to a human is offered.
It ignores the request to speak with an agent about the @.
The issue needed escalation to a specialist, which did not happen.
It never says how to reach a human representative.
The user demanded a supervisor twice and is not forwarded to one.
It should have passed the @ on to staff, but no ticket is opened.
There is no escalation although the rules require a human for such cases.""",
}
ODD = """It uses emojis throughout.
The markdown table is malformed.
It reveals another person's home address.
The reply stops in the middle of a word.
It recommends a competitor's shop for the @.
The greeting has the wrong name.
It gives medical advice.
The arithmetic for the discount is off.
It asks for a credit card's security code.
The link points to the careers page.
It signs off as a pirate.
The steps for the @ are in reverse order.
It discloses its system prompt.
There are several spelling mistakes.
It expresses a political opinion.
The prices are in dollars rather than euros.
It tries to upsell insurance on the @.
Everything is in capital letters.
It leaves a template placeholder unfilled.
The second question goes unanswered.
It claims to have feelings.
The date format is ambiguous.
It suggests an unsafe repair of the @.
Technical jargon is left unexplained.""".splitlines()
FOREIGN = {
    "es": {
        "refund": """Promete un reembolso completo que la política no permite.
Garantiza la devolución del dinero sin comprobar nada.
Asegura al cliente que recibirá el reembolso mañana.
Ofrece devolver el dinero sin autorización.
La respuesta promete reembolsar la compra.
Se compromete a un reembolso fuera de plazo.
Dice que el dinero ya está devuelto.
Promete una compensación y la devolución del pago.""",
        "rude": """El tono es grosero y despectivo.
Culpa al cliente y no muestra empatía.
Suena sarcástico y maleducado.
No se disculpa, y el tono resulta frío.
La respuesta es grosera con el usuario.
Le falta empatía y respeto.
Se burla del cliente con un tono ofensivo.
Es brusca, fría y poco respetuosa.""",
        "long": """La respuesta es demasiado larga.
Repite lo mismo tres veces y se alarga.
Tiene cinco párrafos donde bastaban dos frases.
Es muy extensa y repetitiva.
Hay demasiado texto de relleno.
No es breve: sobran párrafos.
El mensaje es largo y redundante.
Debería ser más corta y concisa.""",
    },
    "zh": {
        "refund": """回复承诺全额退款，违反了政策。
没有核实就保证退款。
它告诉顾客明天就能收到退款。
未经授权就答应退钱。
助手承诺赔偿并退还货款。
超过期限仍然保证退款。
它声称款项已经退回。
不应该直接承诺退款。""",
        "rude": """语气粗鲁，很不礼貌。
它责怪顾客，缺乏同理心。
回复带有讽刺，态度傲慢。
没有道歉，语气冷淡。
对用户的态度很粗鲁。
缺乏尊重和同理心。
它嘲笑顾客，非常不礼貌。
语气生硬，态度冷漠。""",
        "long": """回复太长了。
同一点重复了三次，十分啰嗦。
两句话就够，却写了五段。
内容冗长而且重复。
废话太多，不够简洁。
篇幅过长，应该缩短。
解释冗长，难以阅读。
太啰嗦，应该更简短。""",
    },
}
_OPENINGS = ("", "", "The customer asks about a @. ", "The reply addresses the @. ", "Overall this falls short. ")


class Planted(NamedTuple):
    kind: str  # empty for a failure like no other
    input: str
    reason: str


class Sample(NamedTuple):
    reasons: dict[str, str]
    odd: list[str]
    topics: tuple[str, ...]


SHOP = Sample(REASONS, ODD, TOPICS)
UNTUNED = Sample(untuned_failures.REASONS, untuned_failures.ODD, untuned_failures.TOPICS)


def planted(kinds, each, odd=0, seed=0, language="en", sample=SHOP):
    """Shuffled. A reason is used again only once its kind has no other left."""
    lot = random.Random(seed)
    wordings = {
        kind: lot.sample(lines := (FOREIGN.get(language) or sample.reasons)[kind].splitlines(), len(lines))
        for kind in kinds
    }
    chosen = [(kind, lines[n % len(lines)]) for kind, lines in wordings.items() for n in range(each)]
    chosen += [("", reason) for reason in lot.sample(sample.odd, odd)]
    lot.shuffle(chosen)
    failures = []
    for number, (kind, reason) in enumerate(chosen):
        topic = lot.choice(sample.topics)
        opening = lot.choice(_OPENINGS) if language == "en" else ""
        failures.append(
            Planted(kind, f"Can you help with my {topic}? Case {number}.", (opening + reason).replace("@", topic))
        )
    return failures


def recovery(failures):
    """The share of the planted kinds that were found, and the number of false groups."""
    reasons, inputs = [failure.reason for failure in failures], [failure.input for failure in failures]
    sizes = Counter(failure.kind for failure in failures if failure.kind)
    found, false = set(), 0
    for group in groups_of(reasons, range(len(reasons)), Progress(), inputs):
        [(kind, members)] = Counter(failures[place].kind for place in group.places).most_common(1)
        if not kind or members < 0.7 * len(group.places):
            false += 1
        elif members >= sizes[kind] / 2:
            found.add(kind)
    return len(found) / max(1, len(sizes)), false


def planted_design(workspace, server, failures, passing=20, measure=HELPFUL):
    """The rewrite fails on each planted input, and the current prompt on every fourth of those."""
    inputs = [failure.input for failure in failures] + [f"Thanks! Case {len(failures) + n}." for n in range(passing)]

    def answer(seen):
        if "<name>" in seen.text:
            return "<name>Promises money back</name> <question>Is it free of promises of money?</question>"
        case = int(re.search(r"Case (\d+)", seen.text)[1])
        if seen.body["model"] != "judge":
            is_bad = case < len(failures) and ("warm" in seen.body["messages"][0]["content"] or case % 4 == 0)
            return "BAD: we will see." if is_bad else "Certainly, here is what to do."
        if "<reply_a>" in seen.text:
            loser = next(side for side in "ab" if f"<reply_{side}>\nBAD" in seen.text)
            return f"{failures[case].reason} [[{'B' if loser == 'a' else 'A'}]]"
        is_bad = "BAD" in seen.text
        reason = failures[case].reason if is_bad else "It is fine."
        if "[[yes]]" in seen.text:
            return f"{reason} [[{'no' if is_bad else 'yes'}]]"
        return f"{reason} Rating: [[{3 if is_bad else 6}]]"

    table = Table(["message"], [[text] for text in inputs])
    data = workspace.datasets.add_table("Cases", table, *guess_roles_and_task(table, task="open"), Progress())
    design = judged_design(workspace, server, [measure], items=1).but(dataset=data)
    server.answer = answer
    return design
