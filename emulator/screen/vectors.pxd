# AVX2 looks up 32 bytes at once. Only on Linux, where it has been run.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__linux__)
    #include <immintrin.h>
    #define paint_twice(at) _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(at)))
    __attribute__((target("avx2"))) static int paint_with_avx2(
        unsigned char *to, const unsigned char *from, int stride, int width, int rows,
        const unsigned char *planes, int channels
    ) {
        /* By third of 32 pixels: the pixel that each byte is of, and the bytes of other channels. */
        __m256i levels[3], spread[3], others[3][3], rgb[3] = {0}, last = _mm256_set1_epi8(-1);
        for (int channel = 0; channel < channels; channel++)
            levels[channel] = paint_twice(planes + 16 * channel);
        for (int at = 0; at < 96; at++) {
            ((char *)spread)[at] = at / 3 - at / 32 * 10;
            for (int channel = 0; channel < 3; channel++)
                ((char *)&others[at / 32][channel])[at % 32] = at % 3 == channel ? 0 : -128;
        }
        for (; rows--; from += stride)
            for (int x = 0; x < width; x += 32, to += 32 * channels) {
                __m256i pixels = _mm256_loadu_si256((const __m256i *)(from + x));
                if (channels == 1) {
                    _mm256_storeu_si256((__m256i *)to, _mm256_shuffle_epi8(levels[0], pixels));
                    continue;
                }
                if (~_mm256_movemask_epi8(_mm256_cmpeq_epi8(pixels, last)))  /* or else as before */
                    for (int third = 0; third < 3; third++) {
                        __m256i colours =
                            _mm256_shuffle_epi8(paint_twice(from + x + 10 * third), spread[third]);
                        rgb[third] = _mm256_shuffle_epi8(levels[0], colours | others[third][0])
                            | _mm256_shuffle_epi8(levels[1], colours | others[third][1])
                            | _mm256_shuffle_epi8(levels[2], colours | others[third][2]);
                    }
                last = pixels;
                for (int third = 0; third < 3; third++)
                    _mm256_storeu_si256((__m256i *)to + third, rgb[third]);
            }
        return 1;
    }
    #define paint_shuffle(to, start, canvas, first, ...) \\
        (__builtin_cpu_supports("avx2") && paint_with_avx2(to + start, canvas + first, __VA_ARGS__))
    #else
    #define paint_shuffle(...) 0
    #endif
    #define paint_aligned(bytes) ((int)(-(Py_intptr_t)(bytes) & 63))
    """
    int aligned "paint_aligned" (const unsigned char *bytes)
    bint shuffle "paint_shuffle" (
        unsigned char *to, int start, const unsigned char *canvas, int first, int stride, int width,
        int rows, const unsigned char *planes, int channels
    )
