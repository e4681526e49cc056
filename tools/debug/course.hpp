// What the debugger keeps of the events so far: the calls that are open, and the cycles lost.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/engine/engine.hpp"

namespace lc3 {

struct OpenCall {
  Word site = 0;
  Word routine = 0;
  EventKind kind = EventKind::instruction;
  bool handler = false;  ///< It ends with RTI.
  bool operator==(const OpenCall&) const = default;
};

struct Course {
  std::vector<OpenCall> calls;
  std::uint64_t forgotten_calls = 0;  ///< The oldest, of a run that never returns.
  Lost lost;
  std::uint64_t entries = 0;  ///< To interrupts and exceptions.
  std::uint64_t refetched_at = 0;

  std::uint64_t depth() const { return forgotten_calls + calls.size(); }
  bool operator==(const Course&) const = default;
};

/// Pauses the engine at each entry to a handler, which no limit can count.
class CourseKeeper final : public Observer {
 public:
  bool retire(const Retirement& event) override;
  bool takes_batches() const override { return batches; }
  void take(const Batch& batch) override;
  void settle() override { summaries_.clear(); }

  Course course;
  std::optional<Retirement> last;  ///< Unless that came in a batch.
  bool batches = false;

 private:
  struct Summary {
    bool made = false;
    Lost lost;
    std::vector<const Retirement*> jumps;
  };

  void follow(const Effect& event);

  std::vector<Summary> summaries_;  ///< By stretch.
};

}  // namespace lc3
