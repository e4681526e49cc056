// The three Cs. A miss is compulsory at the first access to its line; capacity if a fully
// associative LRU cache of the same size would miss too; otherwise conflict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lc3 {

enum class MissKind : std::uint8_t { compulsory, capacity, conflict };

class MissClassifier {
 public:
  MissClassifier(std::size_t memory_lines, std::size_t cache_lines)
      : head_(memory_lines), room_(cache_lines), lines_(memory_lines + 1) {
    lines_[head_].older = lines_[head_].newer = head_;
  }

  /// Takes every access, hit or miss, and says what kind it is if it misses.
  MissKind touch(std::uint32_t line, bool allocate) {
    const MissKind kind = lines_[line].kind;
    if (kind == MissKind::conflict) {
      if (lines_[head_].older == line) return kind;
      unlink(line);
    } else if (!allocate) {
      lines_[line].kind = MissKind::capacity;
      return kind;
    } else if (room_ > 0) {
      --room_;
    } else {
      const std::uint32_t oldest = lines_[head_].newer;
      unlink(oldest);
      lines_[oldest].kind = MissKind::capacity;
    }
    const std::uint32_t newest = lines_[head_].older;
    lines_[line] = {.older = newest, .newer = head_, .kind = MissKind::conflict};
    lines_[newest].newer = lines_[head_].older = line;
    return kind;
  }

 private:
  /// The lines that the associative cache holds form a ring through `head_`, in order of use.
  struct Line {
    std::uint32_t older = 0;
    std::uint32_t newer = 0;
    MissKind kind = MissKind::compulsory;
  };

  void unlink(std::uint32_t line) {
    lines_[lines_[line].older].newer = lines_[line].newer;
    lines_[lines_[line].newer].older = lines_[line].older;
  }

  std::uint32_t head_;
  std::size_t room_;
  std::vector<Line> lines_;
};

}  // namespace lc3
