"""The verbs that an English prompt's commands usually begin with."""

import re

VERBS = frozenset(
    re.findall(
        r"\w+",
        "act add analyse analyze answer assume brainstorm build calculate check choose classify compare complete "
        "compose compute consider construct continue convert correct count craft create decide define describe design "
        "determine develop discuss draft edit embody embrace evaluate explain express extract find fix generate give "
        "help identify imagine implement include label list make name outline paraphrase pick picture plan predict "
        "pretend produce proofread propose prove provide rank rate read recommend rephrase reply respond return review "
        "revise rewrite say select share show simplify solve sort state structure suggest summarise summarize take "
        "teach tell translate turn use write",
    )
)
