/* Times out[i] = in[i] / d with libdivide, as the Java benchmarks do: the divisor is prepared on
   each call, and the fastest of many short runs counts.
   Usage: libdivide-bench int|unsigned|long|longUnsigned scalar|avx2 LENGTH */
#define LIBDIVIDE_AVX2
#include <libdivide.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Version 4 renamed the vector functions. */
#if LIBDIVIDE_VERSION_MAJOR >= 4
#define VECTOR(kind) libdivide_##kind##_do_vec256
#else
#define VECTOR(kind) libdivide_##kind##_do_vector
#endif

#define KERNEL(kind, type)                                                                     \
  static __attribute__((noinline)) void kind(void *to, void *from, int n, long d, int avx2) {  \
    type *in = from, *out = to;                                                                \
    struct libdivide_##kind##_t magic = libdivide_##kind##_gen((type) d);                      \
    int lanes = sizeof(__m256i) / sizeof(type), i = 0;                                         \
    for (; avx2 && i + lanes <= n; i += lanes) {                                               \
      __m256i x = _mm256_loadu_si256((__m256i *) (in + i));                                    \
      _mm256_storeu_si256((__m256i *) (out + i), VECTOR(kind)(x, &magic));                     \
    }                                                                                          \
    for (; i < n; i++) out[i] = libdivide_##kind##_do(in[i], &magic);                          \
  }

KERNEL(s32, int32_t)
KERNEL(u32, uint32_t)
KERNEL(s64, int64_t)
KERNEL(u64, uint64_t)

static double nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  int wide = !strncmp(argv[1], "long", 4), sign = !strstr(argv[1], "nsigned");
  int avx2 = !strcmp(argv[2], "avx2"), n = atoi(argv[3]);
  void (*kernel)(void *, void *, int, long, int) = wide ? (sign ? s64 : u64) : (sign ? s32 : u32);
  volatile long divisor = wide ? 1000000007 : 1009;
  size_t bytes = (size_t) n * (wide ? 8 : 4);
  unsigned char *in = malloc(bytes), *out = malloc(bytes);
  for (size_t i = 0; i < bytes; i++) in[i] = (unsigned char) rand();

  int calls = 1 + 4000000 / n;
  double best = 1e18;
  for (double end = nanos() + 1e9; nanos() < end;) {
    double start = nanos();
    for (int call = 0; call < calls; call++) kernel(out, in, n, divisor, avx2);
    double each = (nanos() - start) / calls / n;
    if (each < best) best = each;
  }
  printf("%f\n", best);
  return 0;
}
