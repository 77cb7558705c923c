"""Run one of this package's programs: `serve MODEL` or `train NAME OUTPUT`."""

import sys
from importlib import import_module

from . import stand_ins

stand_ins.install()
import_module(f".{sys.argv[1]}", __package__).main(*sys.argv[2:])
