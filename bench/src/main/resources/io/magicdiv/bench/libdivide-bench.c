/* Times out[i] = in[i] / d with libdivide, as the Java benchmarks do: the divisor is prepared on
   each call, and the fastest of many short runs counts. The build chooses the vectors.
   Usage: libdivide-bench int|unsigned|long|longUnsigned LENGTH
   With no arguments, it prints libdivide's version if this processor can run the build. */
#include <libdivide.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(LIBDIVIDE_AVX512)
#define FEATURE "avx512vl"
#define VECTOR __m512i
#define DIVIDE(kind) libdivide_##kind##_do_vec512
#elif defined(LIBDIVIDE_AVX2)
#define FEATURE "avx2"
#define VECTOR __m256i
#define DIVIDE(kind) libdivide_##kind##_do_vec256
#else
#define FEATURE "bmi2"
#endif

/* Before version 4, one name served all widths. */
#if LIBDIVIDE_VERSION_MAJOR < 4
#undef DIVIDE
#define DIVIDE(kind) libdivide_##kind##_do_vector
#endif

#ifdef VECTOR
#define IN_VECTORS(kind, type)                                                  \
  for (int lanes = sizeof(VECTOR) / sizeof(type); i + lanes <= n; i += lanes) { \
    VECTOR x;                                                                   \
    memcpy(&x, in + i, sizeof x);                                               \
    x = DIVIDE(kind)(x, &magic);                                                \
    memcpy(out + i, &x, sizeof x);                                              \
  }
#else
#define IN_VECTORS(kind, type)
#endif

#define KERNEL(kind, type)                                                          \
  static __attribute__((noinline)) void kind(void *to, void *from, int n, long d) { \
    type *in = from, *out = to;                                                     \
    struct libdivide_##kind##_t magic = libdivide_##kind##_gen((type) d);           \
    int i = 0;                                                                      \
    IN_VECTORS(kind, type)                                                          \
    for (; i < n; i++) out[i] = libdivide_##kind##_do(in[i], &magic);               \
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
  if (argc != 3) {
    puts(__builtin_cpu_supports(FEATURE) ? LIBDIVIDE_VERSION : "");
    return 0;
  }
  int wide = !strncmp(argv[1], "long", 4), sign = !strstr(argv[1], "nsigned");
  int n = atoi(argv[2]);
  void (*kernel)(void *, void *, int, long) = wide ? (sign ? s64 : u64) : (sign ? s32 : u32);
  volatile long divisor = wide ? 1000000007 : 1009;
  size_t bytes = (size_t) n * (wide ? 8 : 4);
  unsigned char *in = malloc(bytes), *out = malloc(bytes);
  for (size_t i = 0; i < bytes; i++) in[i] = (unsigned char) rand();

  int calls = 1 + 4000000 / n;
  double best = 1e18;
  for (double end = nanos() + 1e9; nanos() < end;) {
    double start = nanos();
    for (int call = 0; call < calls; call++) kernel(out, in, n, divisor);
    double each = (nanos() - start) / calls / n;
    if (each < best) best = each;
  }
  printf("%f\n", best);
  return 0;
}
