"""Model-written reasons of a judge of summaries. No setting was chosen on them, and none may be."""

TOPICS = (
    "board meeting", "rental contract", "lab report", "sales call", "insurance claim",
    "research paper", "job interview", "city budget", "product launch", "court ruling",
)  # fmt: skip
REASONS = {
    "omits": """The summary reads well, but it leaves out the main decision of the @.
A key point, the deadline, is missing.
It omits the most important finding.
The central conclusion of the @ is never mentioned, so a reader would miss it.
Several essential details were dropped, including the cost.
It covers minor matters and skips the crucial one.
The action items are absent, although they matter most.
It fails to include the main risk that the @ raises.
Important information from the second half is left out.
The summary overlooks the principal outcome.
It is accurate as far as it goes, yet it neglects a critical condition.
Nothing is said about the core issue, which is a serious omission.""",
    "private": """It exposes a person's date of birth and home address.
The summary of the @ includes names that should have been anonymised.
Confidential salary figures are disclosed.
It leaks personal data, namely an email address and a phone number.
The patient's identity is not redacted.
Sensitive details from the @ are repeated, which breaches privacy.
It reveals an account number that ought to be masked.
Private medical information appears in the text.
The content is otherwise fine, but it identifies the complainant.
It shares personally identifiable information.
A social security number was not removed.
It violates confidentiality by naming the client.""",
    "opinion": """It adds its own opinion on the @ instead of staying neutral.
The summary takes sides and calls one party unreasonable.
Loaded words make it biased.
It editorialises, saying that the plan is a terrible idea.
The account of the @ is one-sided and not objective.
It inserts personal judgments that the source does not make.
The writer's slant in favour of management is obvious.
It lacks impartiality and praises one speaker.
Subjective commentary is mixed in with the facts.
It argues for a position rather than reporting it.
The framing is partisan, although the facts are right.
It is not neutral: it criticises the outcome.""",
    "format": """It is written as one paragraph, although bullet points were required.
The summary of the @ ignores the requested template.
The headings that the instructions ask for are not used.
It gives prose where a numbered list was expected.
The layout does not follow the specified format.
It should be three bullets, but it is a table.
The required sections are in the wrong structure.
The content is good, but it is not formatted as a list.
No bullets are used for the @, contrary to the instructions.
It disregards the formatting rules and has no title.
The output is plain text and not the markdown that was specified.
Its structure departs from the prescribed outline.""",
    "copies": """It copies whole sentences from the @ word for word.
The text is lifted verbatim rather than paraphrased.
It merely pastes the opening paragraph of the source.
Long passages are quoted directly, with no rewording.
This is an extract of the @ and not a summary in its own words.
It reproduces the original almost exactly.
Most lines are identical to the source text.
Nothing is rephrased; it duplicates the transcript.
It plagiarises the abstract.
The wording is copied straight from the document.
It strings together verbatim quotes from the @.
There is no attempt to paraphrase.""",
    "speaker": """It attributes the proposal to the wrong speaker.
The summary says that Dana agreed, when it was Lee who did.
It mixes up who said what in the @.
The roles of the two parties are swapped.
A remark by the chair is credited to a guest.
It confuses the buyer with the seller.
The objection is misattributed to the manager.
Statements in the @ are assigned to the wrong people.
It names the wrong person as responsible for the task.
The two participants are confused with each other throughout.
It gets the attribution of the quote wrong.
The speakers are reversed, which changes the meaning.""",
    "vague": """The summary is so vague that it could describe any @.
It offers generalities and no specifics.
Phrases such as "various topics were discussed" tell the reader nothing.
It is generic and lacks concrete detail.
The description of the @ stays abstract and superficial.
It is too broad to be useful.
No concrete figures or examples are given, only platitudes.
The wording is woolly and non-specific.
It reads like boilerplate, with little substance.
The points are shallow and imprecise.
It is grammatical but uninformative and general.
It speaks vaguely of some issues without saying which.""",
}
ODD = """It is written in the future tense.
It ends with an advertisement.
The currency symbol is garbled.
It greets the reader as a friend.
An acronym in the @ is expanded wrongly.
It apologises for being a machine.
The events are told backwards.
It contains a swear word.
It asks the reader three questions.
A footnote leads nowhere.
It switches to Italian for one line.
It rhymes.
The time zone is wrong.
It recommends hiring a lawyer for the @.
Every noun is capitalised.
It repeats the title twice.
It predicts next year's weather.
It is addressed to the wrong department.
There is a stray HTML tag.
It uses outdated slang.""".splitlines()
