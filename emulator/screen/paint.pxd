cimport cython

from emulator.board.vic.octets cimport get, octet, put

cdef int LEFT, RIGHT, STRIDE
cdef bytes RGB_PAIRS, GREY_PAIRS

@cython.locals(
    rows=int, picture=bytearray, source=cython.p_uchar, target=cython.p_uchar, at=int, step=int,
    pairs=cython.p_uchar, row=int, x=int, eight=octet, pair=int,
)
cpdef bytearray paint(bytearray canvas, int channels)
