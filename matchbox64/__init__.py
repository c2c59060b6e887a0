"""A headless Commodore 64, a joystick fix, and game players that learn inside 16K.

Every public name is here, as listed in `__init__.pyi`. pytest imports this package in every project
where it is installed, and the libraries behind it have generic names, so each name is loaded only
when it is first used.
"""

from matchbox64 import startup  # noqa: F401  # isort: skip

import lazy_loader

from matchbox64_common import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
