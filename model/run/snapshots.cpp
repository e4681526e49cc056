#include "model/run/snapshots.hpp"

namespace lc3 {
namespace {

/// Its ways, and the classifier's record of every line of memory.
std::size_t cache_bytes(const std::optional<CacheShape>& shape) {
  constexpr std::size_t bytes_a_line = 12;
  return shape ? ((shape->words * sizeof(Cache::Way)) + (memory_words * bytes_a_line)) / shape->line
               : 0;
}

}  // namespace

std::size_t table_bytes(const Timing& timing) {
  return cache_bytes(timing.icache) + cache_bytes(timing.dcache) +
         (sizeof(std::uint32_t) *
          (timing.predictor_entries + (2 * timing.btb_entries) + timing.ras_entries));
}

}  // namespace lc3
