"""The names of what drives or examines a machine."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "emulator")

from emulator import joystick as joystick
from emulator import memory as memory
from emulator.harness.steps import wait_for_text as wait_for_text
from emulator.input.typist import type_text as type_text
from emulator.joystick.audit.search import assert_no_mixups as assert_no_mixups
from emulator.joystick.audit.search import find_mixups as find_mixups
from emulator.joystick.proof import prove as prove
from emulator.playtest.numbers.likely import likely_numbers as likely_numbers
from emulator.playtest.run import playtest as playtest
from emulator.tools.ram_search import RamSearch as RamSearch
from matchbox64.testing.machine import C64UnderTest as C64UnderTest
