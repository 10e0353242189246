#include "base/buffer.h"

#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "base/math.h"

namespace mrf {

void* AllocateAligned(size_t bytes) {
  size_t alignment = 64;
#ifdef __linux__
  // On small pages, faulting a solver's state in takes as long as several of its iterations.
  constexpr size_t kHugePage = size_t{2} << 20;
  if (bytes >= kHugePage) alignment = kHugePage;
#endif
  bytes = DivideRoundingUp(std::max<size_t>(bytes, 1), alignment) * alignment;
  void* memory = std::aligned_alloc(alignment, bytes);
  if (memory == nullptr) throw std::bad_alloc();
#ifdef __linux__
  if (alignment == kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void FreeAligned::operator()(void* memory) const { std::free(memory); }

}  // namespace mrf
