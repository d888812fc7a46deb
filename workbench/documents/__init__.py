"""Reads a PDF, Word, Markdown or text file into the text that prompts and judges get."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
