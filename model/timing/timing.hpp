// The settings that decide how many cycles a program takes, and nothing else about it.
#pragma once

#include <cstdint>
#include <optional>

namespace lc3 {

/// Each value has the paths of those before it.
enum class Forwarding : std::uint8_t { none, regfile, ex, mem };

/// A stage behind IF. Its number is how many slots a redirect from it squashes.
enum class Stage : std::uint8_t { none = 0, id = 1, ex = 2, mem = 3, wb = 4 };

enum class BranchPolicy : std::uint8_t {
  not_taken,
  stall,
  taken,
  btfn,
  bimodal,
  gshare,
  one_bit,
  perfect
};

/// Whether it guesses, and so remembers the targets of jumps.
constexpr bool has_tables(BranchPolicy policy) {
  return policy >= BranchPolicy::taken && policy != BranchPolicy::perfect;
}
/// Where its counters stop, or 0 if it has none. One that is above half of that guesses taken.
constexpr unsigned highest_count(BranchPolicy policy) {
  if (policy == BranchPolicy::one_bit) return 1;
  return policy == BranchPolicy::bimodal || policy == BranchPolicy::gshare ? 3 : 0;
}
constexpr bool guesses_taken(BranchPolicy policy, unsigned count) {
  return count > highest_count(policy) / 2;
}

enum class Replacement : std::uint8_t { lru, fifo, random };
enum class WritePolicy : std::uint8_t { back, through };

/// Sizes are in words, and powers of two.
struct CacheShape {
  std::uint32_t words = 0;
  std::uint32_t line = 0;
  std::uint32_t ways = 0;
  bool operator==(const CacheShape&) const = default;
};

struct Timing {
  Forwarding forwarding = Forwarding::ex;
  Stage resolve = Stage::ex;
  bool interlock = true;

  BranchPolicy branch = BranchPolicy::not_taken;
  std::uint32_t predictor_entries = 256;  ///< A power of two.
  std::uint32_t history_bits = 8;
  std::uint32_t btb_entries = 16;  ///< A power of two, or zero.
  std::uint32_t ras_entries = 0;

  std::optional<CacheShape> icache;
  std::optional<CacheShape> dcache;
  Replacement replacement = Replacement::lru;
  WritePolicy write_policy = WritePolicy::back;
  std::uint32_t mem_latency = 1;
  std::uint32_t mem_jitter = 0;  ///< Each trip to memory takes up to this many cycles more.
  bool unified_memory = false;
  bool perfect_icache = false;  ///< In place of `icache`: every fetch hits.

  std::uint32_t interrupt_storm = 0;  ///< The mean cycles between pseudo-interrupts, or zero.
  std::uint32_t seed = 1;

  bool operator==(const Timing&) const = default;
};

inline constexpr unsigned fill_cycles = 4;

}  // namespace lc3
