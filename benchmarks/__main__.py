"""Run the named benchmarks, or all of them: `./run bench [NAME…]`."""

import importlib
import sys
from pathlib import Path

available = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if "\ndef run(" in path.read_text())
if unknown := [name for name in sys.argv[1:] if name not in available]:
    sys.exit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(available)}.")
for name in sys.argv[1:] or available:
    importlib.import_module(f"benchmarks.{name}").run()
