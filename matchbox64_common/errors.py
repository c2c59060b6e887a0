"""The root of every error that the user can mend by changing what they gave us."""


class InputError(ValueError):
    """Bad input. The message names the cause and, where there is one, the mend."""


class WorkerError(InputError):
    """The workers that were asked for cannot do the work."""
