"""Templates: checking them, rendering them safely, and turning one into variants.

A template is untrusted code, so it only ever runs in a sandbox inside a helper process.
"""

from workbench.prompts.renderer import Renderer
from workbench.prompts.syntax import Problem, Wording, check, fields_used, scored_wording, wording_of
from workbench.prompts.template import Prompt, Template, TemplateError

__all__ = [
    "Problem",
    "Prompt",
    "Renderer",
    "Template",
    "TemplateError",
    "Wording",
    "check",
    "fields_used",
    "scored_wording",
    "wording_of",
]
