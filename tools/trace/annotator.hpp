// --annotate: a trace in the programmer's terms, with blocks, loops and the cause of each stall.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/devices/board.hpp"
#include "model/engine/engine.hpp"
#include "tools/flow/blocks.hpp"
#include "tools/flow/flow.hpp"
#include "tools/flow/source_map.hpp"

namespace lc3 {

struct Span {
  std::uint64_t first = 0;
  std::uint64_t last = UINT64_MAX;
  bool holds(std::uint64_t value) const { return value >= first && value <= last; }
};

struct TraceFilter {
  std::optional<Word> routine;  ///< With what it calls.
  Span addresses;
  Span cycles;
};

/// An event's place, instruction and changes, on one line with no end.
std::string annotated(const Retirement& event, const SourceMap& names);

class Annotator final : public Observer, private Console, private FlowListener {
 public:
  /// Stands in front of the board's console, so that the trace starts each line afresh.
  Annotator(Board& board, const CpuState& start, const SourceMap& names, TraceFilter filter);

  bool retire(const Retirement& event) override;
  void finish();

 private:
  Key take_key(Need need) override { return console_->take_key(need); }
  void print(std::string_view bytes) override;

  void iterated(const ActiveLoop& loop) override;
  void left(const ActiveLoop& loop, std::uint64_t cycles) override;
  void left(const Frame& /*frame*/, std::uint64_t /*cycles*/) override {}
  void switched() override { notes_ += "-- another process runs\n"; }

  std::string remarks(const Retirement& event) const;
  std::string destination(const Retirement& event) const;
  void flush_notes();

  const Board* board_;
  Console* console_;
  const SourceMap* names_;
  TraceFilter filter_;
  Flow flow_{*this};
  Blocks blocks_;
  std::string notes_;      ///< Lines about loops and processes, not yet printed.
  std::string iteration_;  ///< Goes on the line of the block that is about to start.
  bool showing_ = false;
  bool mid_line_ = false;
};

}  // namespace lc3
