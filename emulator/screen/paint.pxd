cimport cython

from emulator.board.vic.octets cimport copy, get, octet
from emulator.screen.vectors cimport aligned, shuffle

cdef extern from *:
    "#define paint_unfilled(size) PyByteArray_FromStringAndSize(NULL, size)"
    bytearray unfilled "paint_unfilled" (Py_ssize_t size)

cdef int LEFT, RIGHT, STRIDE, SPARE
cdef octet EVERY_OTHER_BYTE

@cython.locals(
    start=int, rows=int, picture=bytearray, source=cython.p_uchar, target=cython.p_uchar, at=Py_ssize_t,
    step=Py_ssize_t, planes=bytes, table=bytes, fours=cython.p_uchar, row=int, x=Py_ssize_t, eight=octet,
)
cpdef tuple paint(bytearray canvas, int channels)
