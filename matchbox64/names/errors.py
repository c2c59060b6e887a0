"""The errors that need no library package."""

from matchbox64_common.errors import InputError as InputError
from matchbox64_common.files import FileError as FileError
