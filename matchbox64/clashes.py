"""Noticing that a project's own module hides one of our generically named packages."""

from importlib.util import find_spec
from pathlib import Path

_HOME = Path(__file__).resolve().parent.parent


def refuse_clashes(*packages: str) -> None:
    """Raise ImportError if any of these packages is hidden. Imports none."""
    clashes = [
        f"matchbox64 needs its package `{name}`, but {found} clashes with that name and is "
        f"imported in its place. Rename it, or keep its folder off sys.path."
        for name in packages
        if (found := _location(name)) not in (None, _HOME / name / "__init__.py")
    ]
    if clashes:
        raise ImportError("\n".join(clashes))


def _location(name: str) -> Path | None:
    spec = find_spec(name)
    if spec is None:
        return None
    return Path(spec.origin or next(iter(spec.submodule_search_locations or ()), name)).resolve()
