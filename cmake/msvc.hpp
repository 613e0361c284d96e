// MSVC reads this before each source. It gives what GCC and Clang have built in.
#include <xmmintrin.h>

inline void __builtin_prefetch(const void* address) {
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
}
