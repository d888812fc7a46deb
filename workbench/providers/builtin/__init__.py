"""Small models on llama.cpp, so that Tonebench can be used with no key and no account.

What they do says little about larger ones.
"""

from workbench.providers.builtin.engine import Engine
from workbench.providers.builtin.weights import BuiltinModel, builtin_models, runs_here, weights_of

__all__ = ["BuiltinModel", "Engine", "builtin_models", "runs_here", "weights_of"]
