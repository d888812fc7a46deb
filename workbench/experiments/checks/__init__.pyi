from .mistakes import few_wordings as few_wordings
from .mistakes import self_judged as self_judged
