"""One flat table from the names of many scopes and modules."""

from collections import defaultdict
from collections.abc import Iterable

from asm.ld65.link import Name
from asm.names import Names, addresses_among, signed


def flattened(names: Iterable[Name]) -> tuple[Names, dict[Name, str]]:
    """The table, and what each name is called in it.

    A label in a scope is `red::again`, and one that two modules have is `main::_count`. The bare
    name works too, if it has one value or is exported. Otherwise it is a namesake.
    """
    by_path: defaultdict[str, list[Name]] = defaultdict(list)
    # Of several labels at one address the last is shown, so the outermost come last.
    for name in sorted(names, key=lambda each: (-len(each.scopes), each.name.startswith("__"))):
        by_path["::".join((*name.scopes, name.name))].append(name)
    table, called = Names({}, {}, {}), {}
    meanings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for path, alike in by_path.items():
        differ = len({name.value for name in alike}) > 1
        for name in alike:
            module = name.module.partition(".")[0]
            full = called[name] = f"{module}::{path}" if differ and module else path
            if differ and name.is_exported:
                table.symbols[path] = signed(name.value)
            table.symbols[full] = value = signed(name.value)
            if name.is_label:
                table.labels.update(addresses_among({full: value}))
            if differ:
                meanings[path][full] = value
            if name.is_label and name.scopes and name.name not in by_path:
                meanings[name.name][full] = value
    for bare, values in meanings.items():
        ranked = sorted(values, key=values.__getitem__)
        if bare in table.symbols:
            continue
        if len(set(values.values())) > 1:
            table.namesakes[bare] = tuple(ranked)
        else:
            table.symbols[bare] = values[ranked[0]]
    return table, called
