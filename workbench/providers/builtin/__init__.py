"""SmolLM2 on llama.cpp, so that Tonebench can be tried with no key and no account.

These are small demonstration models: what they do says little about larger ones.
"""

from workbench.providers.builtin.engine import Engine
from workbench.providers.builtin.weights import BuiltinModel, builtin_model, builtin_models

__all__ = ["BuiltinModel", "Engine", "builtin_model", "builtin_models"]
