"""Joining the hot modules of a package into one, for Cython to compile.

Apart, they call each other through tables and each carries its own copy of Cython's helpers.
Joined, the C compiler can inline across them and has much less to read. On import, the joined
module takes the place of each of its parts.

Constants declared `cdef int` become literals. A name that begins with an underscore stays its
module's own, and any other must mean the same in every module that has it.
"""

import ast
import re
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path

_CIMPORT = re.compile(r"^from (\S+) cimport (\([^)]*\)|.*)\n", re.MULTILINE)
_VARIABLES = re.compile(r"^cdef ([\w \[\]]+?) ([A-Z_\d, ]+)\n", re.MULTILINE)


def module_name(path: Path) -> str:
    return ".".join(path.with_suffix("").parts)


def join(paths: list[Path], target: Path) -> None:
    """Write `target` and its .pxd, unless they are as they should be."""
    by_name = {module_name(path): path for path in paths}
    needs = {name: _imported_by(path) & by_name.keys() for name, path in by_name.items()}
    code = [line for line in _text(paths[0]).splitlines() if line.startswith("# cython:")]
    types: list[str] = []
    declared: set[str] = set()
    meanings: dict[str, object] = {}
    for name in TopologicalSorter({name: sorted(needs[name]) for name in needs}).static_order():
        tree, pxd = ast.parse(_text(by_name[name])), _text(by_name[name].with_suffix(".pxd"))
        numbers = _numbers(by_name[name])
        folded = {
            each: numbers[each]
            for kind, names in _VARIABLES.findall(pxd)
            for each in names.split(", ")
            if kind == "int"
        }
        tree.body = [each for each in tree.body if not _is_needless(each, set(by_name))]
        renamed = {}
        for own, meaning in (dict.fromkeys(_defined_in(tree), name) | numbers).items():
            if own.startswith("_"):
                renamed[own] = f"{own}_in_{name.replace('.', '_')}"
            elif meanings.setdefault(own, meaning) != meaning:
                raise SystemExit(
                    f"{own} means one thing in {name} and another in a module beside it"
                )
        code.append(ast.unparse(_Rewriter(renamed, folded).visit(tree)))
        types.append(_declarations(pxd, set(by_name), renamed, declared))
    code.append(
        f"import sys\nsys.modules.update(dict.fromkeys({list(by_name)}, sys.modules[__name__]))\n"
    )
    _write(target, "\n".join(code))
    _write(target.with_suffix(".pxd"), "\n".join(types))


class _Rewriter(ast.NodeTransformer):
    def __init__(self, renamed: dict[str, str], folded: dict[str, int]) -> None:
        self.renamed, self.folded = renamed, folded

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if isinstance(node.ctx, ast.Load) and node.id in self.folded:
            return ast.Constant(self.folded[node.id])
        return ast.Name(self.renamed.get(node.id, node.id), node.ctx)

    def visit_Module(self, node: ast.Module) -> ast.AST:
        for each in node.body:
            if isinstance(each, ast.FunctionDef):
                each.name = self.renamed.get(each.name, each.name)
        return self.generic_visit(node)


def _declarations(pxd: str, parts: set[str], renamed: dict[str, str], declared: set[str]) -> str:
    """A part's .pxd, without what the joined one has by now."""

    def aliases(cimport: re.Match[str]) -> str:
        if cimport[1] not in parts:
            return cimport[0]
        pairs = re.findall(r"(\w+) as (\w+)", cimport[2])
        return "".join(f"ctypedef {old} {new}\n" for old, new in pairs if is_new(new))

    def variables(line: re.Match[str]) -> str:
        return "".join(f"cdef {line[1]} {name}\n" for name in filter(is_new, line[2].split(", ")))

    def is_new(name: str) -> bool:
        known = name in declared
        declared.add(name)
        return not known

    pxd = _VARIABLES.sub(variables, _CIMPORT.sub(aliases, pxd))
    return re.sub(r"^(cp?def .*? )(_\w+)", lambda at: at[1] + renamed[at[2]], pxd, flags=re.M)


def _numbers(path: Path) -> dict[str, int]:
    """A module's integer constants, found without importing it."""
    known: dict[str, object] = {}
    for statement in ast.parse(_text(path)).body:
        if isinstance(statement, ast.Assign):
            with suppress(NameError):  # it needs more than other numbers, so it is not one
                exec(ast.unparse(statement), known)
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            source = Path(*statement.module.split(".")).with_suffix(".py")
            wanted = {each.name for each in statement.names if each.name.isupper()}
            if wanted and source.exists():
                known |= {name: each for name, each in _numbers(source).items() if name in wanted}
    return {name: value for name, value in known.items() if type(value) is int}


def _imported_by(path: Path) -> set[str]:
    both = _text(path) + _text(path.with_suffix(".pxd"))
    return set(re.findall(r"^ *from (\S+) c?import ", both, re.MULTILINE))


def _is_needless(statement: ast.stmt, parts: set[str]) -> bool:
    if isinstance(statement, ast.If):
        return ast.unparse(statement.test) == "not cython.compiled"
    return isinstance(statement, ast.ImportFrom) and statement.module in parts


def _defined_in(tree: ast.Module) -> list[str]:
    names = [each.name for each in tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    targets = [at for each in tree.body if isinstance(each, ast.Assign) for at in each.targets]
    return names + [at.id for each in targets for at in ast.walk(each) if isinstance(at, ast.Name)]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _write(path: Path, text: str) -> None:
    """Cython translates a file again if it is newer than its C."""
    if not path.exists() or _text(path) != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
