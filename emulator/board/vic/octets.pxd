ctypedef unsigned long long octet

cdef extern from *:
    """
    #include <string.h>
    static inline unsigned long long octets_get(const unsigned char *pixels, Py_ssize_t at) {
        unsigned long long octet;
        memcpy(&octet, pixels + at, 8);
        return octet;
    }
    static inline void octets_put(unsigned char *pixels, Py_ssize_t at, unsigned long long octet) {
        memcpy(pixels + at, &octet, 8);
    }
    static inline void octets_fill(unsigned char *pixels, int start, int stop, int value) {
        if (stop > start) memset(pixels + start, value, stop - start);
    }
    #define octets_window(memory, start) ((memory) + (start))
    static inline void octets_copy(
        unsigned char *pixels, int at, const unsigned char *source, int start, int count
    ) {
        if (count > 0) memcpy(pixels + at, source + start, count);
    }
    static inline void octets_look_up(
        unsigned char *patterns, int at, const unsigned char *font, const unsigned char *codes,
        int start, int count
    ) {
        patterns += at, codes += start;
        for (Py_ssize_t step = 0; step < count; step++) patterns[step] = font[8L * codes[step]];
    }
    """
    octet get "octets_get" (const unsigned char *pixels, Py_ssize_t at) noexcept
    void put "octets_put" (unsigned char *pixels, Py_ssize_t at, octet eight) noexcept
    void fill "octets_fill" (unsigned char *pixels, int start, int stop, int value) noexcept
    const unsigned char *window "octets_window" (const unsigned char *memory, int start) noexcept
    void copy "octets_copy" (
        unsigned char *pixels, int at, const unsigned char *source, int start, int count
    ) noexcept
    void look_up "octets_look_up" (
        unsigned char *patterns, int at, const unsigned char *font, const unsigned char *codes,
        int start, int count
    ) noexcept
