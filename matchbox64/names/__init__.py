"""The library packages' public names, in groups that are loaded together.

lazy-loader reaches only inside a package, so `matchbox64/__init__.pyi` takes its names from here.
A group first makes sure that no module of the user's hides a package that it needs.
"""
