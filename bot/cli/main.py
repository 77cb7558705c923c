"""The `askedbefore` command. Each command's module is imported only when it is needed, to keep starts quick."""

import importlib
import sys

import typer

from knowledge.errors import InputError
from nlu.cache import SetupError

# Each module has a function, or a Typer group, called `command`.
COMMANDS = {
    "demo": "demo",
    "import": "import_",
    "ask": "ask",
    "classify": "classify",
    "export": "export",
    "generate": "generate",
    "draft": "draft",
    "quiz": "quiz",
    "facts": "facts",
    "init": "init",
    "doctor": "doctor",
    "serve": "serve",
    "worker": "worker",
    "console": "console",
    "sources": "sources",
    "chats": "chats",
    "replay": "replay",
    "tune": "tune",
    "setup": "setup",
    "backup": "backup",
    "restore": "restore",
    "move": "move",
}


def build_app(names: list[str]) -> typer.Typer:
    # Tracebacks must not show local variables: they hold tokens and members' text.
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Answer a community's repeat questions from its own past answers.")(lambda: None)
    for name in names:
        command = importlib.import_module(f"bot.cli.{COMMANDS[name]}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    named = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app(named or list(COMMANDS))(prog_name="askedbefore")
    except (InputError, SetupError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
