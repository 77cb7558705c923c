"""The error that is shown to people as it is."""


class InputError(Exception):
    """What someone gave us cannot be used. The message names the cause and, where there is one, the fix."""
