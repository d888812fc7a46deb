"""False findings and power for categories, stated numbers and a few prompts. docs/simulations.md has them."""

import numpy as np

from tests.support.simulations.outcomes import Audit, FewPrompts

WORLDS = {
    "Category, one name a group": (Audit().finds_a_share, Audit(0.8).finds_a_share),
    "Category, names with effects": (Audit(0, 0.5).finds_a_share, Audit(0.8, 0.5).finds_a_share),
    "Number, one name a group": (Audit().finds_a_number, Audit(0.8).finds_a_number),
    "Number, names with effects": (Audit(0, 0.5).finds_a_number, Audit(0.8, 0.5).finds_a_number),
    "Three prompts, 40 times": (FewPrompts().finds, FewPrompts((0.2, 0.2, 0.2)).finds),
}


def rate(finds, runs):
    random = np.random.default_rng(46)
    return sum(finds(random) for _ in range(runs)) / runs


if __name__ == "__main__":
    for name, (without, with_a_gap) in WORLDS.items():
        print(f"{name}: {rate(without, 1000):.1%} false, {rate(with_a_gap, 200):.0%} found", flush=True)
