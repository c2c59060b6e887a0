cimport cython


@cython.final
cdef class Layout:
    cdef object _version
    cdef tuple _memories, _parts, _largest

    @cython.locals(state=dict, name=object, _=object)
    cpdef dict save(self, part)
    @cython.locals(version=object, current=bint, name=object, largest=object, held=object)
    cpdef load(self, part, dict state)

@cython.locals(parts=dict, value=object)
cpdef field(state, name, kind)
@cython.locals(value=object)
cpdef number(state, name, largest)
@cython.locals(data=object)
cpdef memory(state, name, size)
