"""Explainable classifiers of a two-sided label: Aljanaideh's speech-act model and Lans's strategy classifiers.

Everything is fitted on a corpus's training part and tuned on its development part. The test part is only scored.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
