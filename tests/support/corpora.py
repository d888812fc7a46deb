"""A small, model-written corpus of formal and casual requests, and the noise in its embeddings."""

from pathlib import Path

from workbench.datasets import read_file

# The standard deviation of the difference between MiniLM's embeddings by onnxruntime and by numpy. With and without
# onnxruntime's fused operators it is 2.3e-7.
COMPUTERS_DIFFER_BY = 3e-7


def requests():
    return read_file(Path(__file__).with_name("requests.csv"))
