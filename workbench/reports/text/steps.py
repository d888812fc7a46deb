"""What a user can do next, with one click."""

from enum import Enum


class NextStep(Enum):
    """The value is what its button says."""

    SETTLE = "Settle the replies in doubt"
    SEE_LOSSES = "Read where it did worse"
    RETRY = "Ask for the missing replies"
    ASK_PEOPLE = "Have people rate a sample"
    ADD_ITEMS = "Add more inputs"
    ADD_ROWS = "Run it on more inputs"
    CONFIRM = "Test it on fresh inputs"
    ASK_AFRESH = "Ask them all afresh"
    LIFT_LIMIT = "Run it without the token limit"
    CAP_LENGTH = "Run it with one length for all"
    ANOTHER_JUDGE = "Run it with another judge"
    MANY_WORDINGS = "Test it in many wordings"
    TAKE_REWRITE = "Use the rewrite from now on"
    RUN_AGAIN = "Change it and run again"
    ANOTHER_MODEL = "Run it on another model"
    IMPROVE = "Improve the best prompt"
    IMPROVE_FOR_SUCCESSOR = "Improve the prompt for the new model"
    TRIM = "Trim the best prompt"
    CHEAPER_MODEL = "Try a cheaper model"
    SAVE_SUMMARY = "Save a one-page summary"
    WRITE_UP = "Save it as a Word document"
