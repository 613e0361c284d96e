#ifndef WITS_LOADTEST_BENCH_HEAP_H_
#define WITS_LOADTEST_BENCH_HEAP_H_

#include <malloc.h>

namespace wits::loadtest {

inline double BytesInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_BENCH_HEAP_H_
