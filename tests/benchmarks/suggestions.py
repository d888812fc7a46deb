"""How many of the edits that are offered for 200 real prompts, none of them trained on, do harm.

python -m tests.benchmarks.suggestions
"""

from tests.support.public_data import FOLDER
from tests.support.suggested import harm
from training.real_text import system_prompts
from workbench.politeness import Scorers
from workbench.politeness.prose import is_foreign
from workbench.politeness.tone_edits import suggestions
from workbench.prompts.diff import abridged, edits
from workbench.system.progress import Progress

if __name__ == "__main__":
    scorer = Scorers().get("tonebench")
    prompts = [text for part in ("test", "development") for text in system_prompts(FOLDER, part)]
    prompts = [text for text in prompts if not is_foreign(text)][:200]
    offered = [
        (text, each)
        for text in prompts
        for politer in (True, False)
        for each in suggestions(text, politer, lambda changed: scorer.read([changed], Progress())[0].score)
    ]
    for text, each in offered:
        print(harm(text, each.text) or "kept", each.about, abridged(edits(text, each.text)), sep="\t")
    harmed = sum(bool(harm(text, each.text)) for text, each in offered)
    print(f"{len(offered)} edits for {len({text for text, _ in offered})} of {len(prompts)} prompts; {harmed} did harm")
