"""Why a game was not mended."""

from matchbox64_common.errors import InputError


class MendError(Exception):
    """It cannot be done safely, or the result failed a check."""


class UnclearError(InputError):
    """Only the user can say whether a read is meant for the stick or for keys."""
