"""A LiveKit agent for Meno. LiveKit carries the audio, and Meno decides every reply."""

import os

# onnxruntime, which faster-whisper and Piper load, otherwise reports to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
