"""Sparing the C compiler the work of optimising code that hardly ever runs.

Most of what Cython writes sets up a module, makes or frees an object, or reports an error. Cython
marks a few such functions with a macro. This marks the rest, and has GCC leave them as they are.
"""

import re

_UNOPTIMISED = """\
#if defined(__GNUC__) && !defined(__clang__)
#define CYTHON_SMALL_CODE __attribute__((optimize("O0")))
#endif
"""
_DEFINITION = re.compile(
    r"^static (?!CYTHON_(?:INLINE|SMALL))[^(=\n]*?(\w+)\([^;\n]*[,(){]$", re.MULTILINE
)
# Our own functions but for __init__, and the helpers on which a snapshot spends its time.
_OFTEN = re.compile(
    r"__pyx_(f|pf|pw|[gs]etprop)_(?!.*__init__)|__Pyx_.*(Long|Dict|FastCall|GetAttr)"
)


def cooled(c: str) -> str:
    return _UNOPTIMISED + _DEFINITION.sub(_marked, c)


def _marked(definition: re.Match[str]) -> str:
    if _OFTEN.match(definition[1]):
        return definition[0]
    return definition[0].replace("static", "static CYTHON_SMALL_CODE", 1)
