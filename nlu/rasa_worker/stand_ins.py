"""Stand in for what Rasa imports and we never use, so that its own files can stay as published."""

import sys
from contextlib import nullcontext
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.resources import files
from types import ModuleType

_CONNECTORS = (
    "botframework callback console facebook hangouts mattermost rasa_chat rest rocketchat slack socketio telegram "
    "twilio twilio_voice webexteams"
)
_UNUSED = {
    *"aiohttp jwt networkx pkg_resources portalocker randomname rasa_sdk requests sanic terminaltables".split(),
    *(f"rasa.core.channels.{name}" for name in _CONNECTORS.split()),
    # Its list of built-in components, which brings in TensorFlow. A component is named by its full path instead.
    "rasa.engine.recipes.default_components",
    # Usage reports and Sentry.
    "rasa.telemetry",
    # Dialogue.
    *(f"rasa.core.{name}" for name in ("featurizers", "policies", "test")),
    # What needs TensorFlow, CRFsuite or Matplotlib.
    "rasa.nlu.classifiers.diet_classifier",
    "rasa.nlu.extractors.crf_entity_extractor",
    "rasa.nlu.selectors.response_selector",
    "rasa.utils.plotting",
    "rasa.utils.train_utils",
}


def _attribute(_: object, name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)
    return _Class(name, (), {"__init__": lambda *_, **__: None})


class _Class(type):
    __getattr__ = _attribute


class _Module(ModuleType):
    __getattr__ = _attribute


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        unused = any(f"{name}.".startswith(f"{module}.") for module in _UNUSED)
        return ModuleSpec(name, self, is_package=True) if unused else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def install() -> None:
    """Call this before anything imports Rasa."""
    sys.meta_path.insert(0, _Finder())
    for module, name, replacement in (
        ("numpy", "VisibleDeprecationWarning", UserWarning),
        ("packaging.version", "LegacyVersion", type("LegacyVersion", (), {})),
        ("pkg_resources", "resource_filename", lambda package, path: str(files(package) / path)),
        ("rasa.telemetry", "track_model_training", lambda *_, **__: nullcontext()),
    ):
        setattr(import_module(module), name, replacement)
