"""Text in, labels and scores out. Nothing here knows the database."""

import os

# ONNX Runtime reports to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
