"""Tonebench without its window: data, prompts, providers, runs and statistics.

The public interface is the command line and its files. These modules are internal and may change.
"""

import os

__version__ = "2.0.0"

# onnxruntime makes a device id and starts reporting to its maker as it loads, before any call can turn that off.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# pydantic would search every installed library for plugins, which delays the window.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
