"""Finding the keys and stick switches that any program takes for one another.

Every run starts from one snapshot. An input's effect is how its run differs from one with nothing
held: in the screen and the VIC's and SID's registers just before release, and in all memory some
time after. A key and a switch are mixed up if they share an effect, reach it by the same code, and
the switch loses it when it is hidden from the reads that also see the key.

The stack and the KERNAL's key workspace are left out, and so are bytes that change when a read is
merely delayed, such as random numbers.
"""
