"""A sentence on what each machine has made of the switches that are held."""

from emulator.input.switches import Switches

# In order of their bits in $028D.
_MODIFIERS = {
    "SHIFT": Switches.named("LSHIFT", "RSHIFT").keys,
    "COMMODORE": Switches.named("COMMODORE").keys,
    "CTRL": Switches.named("CTRL").keys,
}


def explain_stock(held: Switches, believed: Switches, modifiers: int) -> str:
    imagined = believed.without(held)
    phantoms = [
        name
        for bit, (name, keys) in enumerate(_MODIFIERS.items())
        if modifiers >> bit & 1 and not held.keys & keys
    ] + imagined.as_json()["keys"]
    faults = []
    if phantoms:
        culprit = "a stick's low line" if held.ports else "lines joined through other keys"
        faults.append(f"takes {culprit} for {' with '.join(reversed(phantoms))}")
    if held.keys & ~sum(_MODIFIERS.values()) and not believed.keys:
        faults.append("sees no key to type")
    if imagined.ports:
        faults.append(f"reads a line pulled low through a key as {imagined._replace(keys=0)}")
    return f"The stock machine {', and '.join(faults) or 'gets away with this one'}."


def explain_reader(held: Switches, ports: int, closed: Switches, unsure: Switches) -> str:
    if port := held.ports & ~ports:
        return f"The reader was told that port {port} is not in use, so its results are not valid."
    if unsure.size:
        return f"Other switches would read the same, so the reader marks as unsure: {unsure}."
    return f"The reader is sure of {closed}, and that nothing else is held."
