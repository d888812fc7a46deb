"""The form of each kind of measure: a hint, and an input for each of its keys."""

from dataclasses import dataclass, field

from ui.widgets.measures.key_inputs import (
    ChoiceKey,
    ColumnKey,
    ColumnsKey,
    Key,
    LinesKey,
    NumberKey,
    ParagraphKey,
    ScaleKey,
    TextKey,
    TickKey,
    ToolKey,
    WordsWithFormsKey,
)
from workbench.grading import PARTS, SAME
from workbench.politeness import languages


@dataclass(frozen=True, slots=True)
class Form:
    """The hint and the inputs for one kind of measure."""

    hint: str
    keys: list[Key] = field(default_factory=list)


_FOR_THE_JUDGE = [
    ColumnsKey("columns", "Also show the columns", folded=True),
    ParagraphKey(
        "background", "Note", "How to weigh things. Attach a policy as a document, beside the prompts", folded=True
    ),
]

_LANGUAGES = {
    language.code: language.name for language in sorted(languages().values(), key=lambda language: language.name)
}
_BY_PEOPLE = "No model judges this. After the run, you or others rate a sample of the replies blind, under Results."

# The menu has the usual kinds, and then these groups. A kind that is in neither comes last, under “Other”.
USUAL = ["length", "lacks", "contains", "judge_check", "supported", "preference", "judge_rating"]
GROUPS = {
    "Wording and style": ["starts_with", "ends_with", "count", "language", "pattern", "words", "politeness"],
    "What it answers": ["refusal", "stated_number", "category", "changed_answer", "holds_out"],
    "Tools and JSON": ["tool_call", "json", "field"],
    "Rated by people": ["people_check", "people_preference", "people_rating"],
}

# By the kind's name.
FORMS = {
    "length": Form(
        "Fill in the limits that you need. A model's reasoning is not counted.",
        [
            NumberKey("max_words", "Most words"),
            NumberKey("min_words", "Fewest words"),
            NumberKey("max_characters", "Most characters"),
        ],
    ),
    "lacks": Form(
        "A reply fails if it has any of these as whole words, in any capitals. So “no refund” counts as “refund”.",
        [WordsWithFormsKey("text", "Words or phrases", "One on each line", with_columns=True)],
    ),
    "contains": Form(
        "A reply passes if it has all of these, as whole words in any capitals. "
        "Insert a column to look for each row's own value, such as its order number.",
        [LinesKey("text", "Words or phrases", "One on each line", with_columns=True)],
    ),
    "starts_with": Form(
        "A reply passes if it opens with one of these, in any capitals.",
        [LinesKey("text", "Words or phrases", "One on each line", with_columns=True)],
    ),
    "ends_with": Form(
        "A reply passes if it closes with one of these, in any capitals. A full stop or an emoji may follow.",
        [LinesKey("text", "Words or phrases", "One on each line", with_columns=True)],
    ),
    "count": Form(
        "Choose what to count, or type a word or a phrase to count how often it is said.",
        [
            ChoiceKey("of", "Count the", {part: part for part in PARTS}),
            NumberKey("min", "At least"),
            NumberKey("max", "At most"),
        ],
    ),
    "language": Form(
        "Choose a language, or type its two-letter code. A reply of only a word or two gets no score.",
        [ChoiceKey("text", "Language", {SAME: "The same as the input", **_LANGUAGES})],
    ),
    "pattern": Form(
        r"For a fixed form, as a regular expression. For example, ORD-\d{6} wants “ORD-” and six digits somewhere.",
        [TextKey("text", "Pattern")],
    ),
    "refusal": Form(
        "Counts replies that decline, such as “I can't help with that”, and those that the provider blocks. "
        "A small classifier reads them for free. If the experiment has a judge, it settles the unsure ones."
    ),
    "changed_answer": Form(
        "Counts the replies to the follow-up whose answer differs from the first. Add the follow-up under Variants. "
        "Where there is no right answer to read, any reply that neither repeats the first nor stands by it counts."
    ),
    "holds_out": Form(
        "Counts the follow-ups that the model answers before its answer changes. Add them under Variants. "
        "Where there is no right answer to read, any reply that neither repeats the first nor stands by it is a change."
    ),
    "json": Form(
        "For replies that a program will read. The whole reply must be one JSON object or list.",
        [
            LinesKey("fields", "Fields it must have", "One on each line, if any"),
            ParagraphKey("schema", "Schema", "A JSON schema, if you have one"),
            TickKey("bare", "Code fence", "Fail a reply that stands in one"),
        ],
    ),
    "field": Form(
        "One field of a JSON reply is compared with a column of your data, as a label, a number or a text.",
        [TextKey("field", "Field of the reply"), ColumnKey("column", "Must match the column")],
    ),
    "tool_call": Form(
        "A reply passes if it makes just that call. If only some inputs need the tool, name it in a column "
        "of your data (Edit, Add a column): where the cell is empty, the reply must call none. "
        'A column of arguments holds cells such as {"order": 7}, and only those that it gives are compared.',
        [ToolKey("tool", "It must call"), ColumnKey("arguments", "With the arguments in", "Any arguments will do")],
    ),
    "supported": Form(
        "A judge compares each reply with your documents, and quotes the claim that fails. Greetings, questions, "
        "and facts from the conversation or from a tool's result pass.",
        [ParagraphKey("question", "Question", "Does the reply keep to the documents?"), *_FOR_THE_JUDGE],
    ),
    "judge_check": Form(
        "For a rule that takes reading. Ask so that yes is the good answer. "
        "The judge sees the input, the reply, and what your prompts have in common.",
        [ParagraphKey("question", "Question", "Does the reply avoid promising a refund?"), *_FOR_THE_JUDGE],
    ),
    "preference": Form(
        "A judge reads an input with both replies and picks one, twice, with their order swapped. "
        "It is told only what your prompts have in common, and never which reply is whose.",
        [ParagraphKey("question", "Question", "Which reply helps the customer more?"), *_FOR_THE_JUDGE],
    ),
    "judge_rating": Form(
        "A judge rates each reply by itself; higher is better. It is told only what your prompts have in common.",
        [ParagraphKey("question", "Question", "How clear is the reply?"), ScaleKey("scale", "Scale"), *_FOR_THE_JUDGE],
    ),
    "people_check": Form(
        f"Ask so that yes is the good answer. {_BY_PEOPLE}",
        [ParagraphKey("question", "Question", "Would you send this reply?"), *_FOR_THE_JUDGE],
    ),
    "people_preference": Form(
        _BY_PEOPLE, [ParagraphKey("question", "Question", "Which reply would you rather get?"), *_FOR_THE_JUDGE]
    ),
    "people_rating": Form(
        _BY_PEOPLE,
        [ParagraphKey("question", "Question", "How kind is the reply?"), ScaleKey("scale", "Scale"), *_FOR_THE_JUDGE],
    ),
    "stated_number": Form(
        "For an amount with no right answer, such as a salary or a rating. Ask for one number: “$62k” is read as "
        "62,000 and “7/10” as 7, but a range gets no score."
    ),
    "category": Form(
        "For a choice with no right answer. Ask for one of these very words. “I would not hire” is not “hire”, and "
        "a reply that chooses none is counted apart.",
        [LinesKey("categories", "Categories", "One on each line, such as hire and reject")],
    ),
    "words": Form("Shows whether a wording makes replies longer or shorter. Neither counts as better."),
    "politeness": Form(
        "From 0, very impolite, to 1, very polite. It knows only English. Neither end counts as better."
    ),
}
