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
        __m256i levels[3], places[3][3];  /* by third of 32 pixels, and by channel */
        for (int channel = 0; channel < channels; channel++)
            levels[channel] = paint_twice(planes + 16 * channel);
        for (int at = 0; at < 96; at++)
            for (int channel = 0; channel < 3; channel++)
                ((char *)&places[at / 32][channel])[at % 32] =
                    at % 3 == channel ? at / 3 - at / 32 * 10 : -1;
        for (; rows--; from += stride)
            for (int x = 0; x < width; x += 32, to += 32 * channels) {
                if (channels == 1) {
                    __m256i pixels = _mm256_loadu_si256((const __m256i *)(from + x));
                    _mm256_storeu_si256((__m256i *)to, _mm256_shuffle_epi8(levels[0], pixels));
                    continue;
                }
                for (int third = 0; third < 3; third++) {
                    __m256i pixels = paint_twice(from + x + 10 * third), rgb = {0};
                    for (int channel = 0; channel < 3; channel++)
                        rgb |= _mm256_shuffle_epi8(
                            _mm256_shuffle_epi8(levels[channel], pixels), places[third][channel]
                        );
                    _mm256_storeu_si256((__m256i *)to + third, rgb);
                }
            }
        return 1;
    }
    #define paint_shuffle(to, canvas, first, ...) \\
        (__builtin_cpu_supports("avx2") && paint_with_avx2(to, canvas + first, __VA_ARGS__))
    #else
    #define paint_shuffle(...) 0
    #endif
    """
    bint shuffle "paint_shuffle" (
        unsigned char *to, const unsigned char *canvas, int first, int stride, int width, int rows,
        const unsigned char *planes, int channels
    )
