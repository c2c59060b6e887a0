"""What is in the drive. It is all in memory, and a change that is refused has changed nothing."""

from emulator.media.disk.errors import NotModelledError
from emulator.media.disk.folder import Folder
from emulator.media.disk.image import Image

Volume = Image | Folder


def as_image(volume: Volume, what: str) -> Image:
    """For `what` the program did, which needs sectors."""
    if isinstance(volume, Folder):
        raise NotModelledError(f"{what}, and a folder has no sectors; insert a disk image")
    return volume
