// The SystemC pipeline in lockstep behind another engine, to check that engine's cycles.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "model/run/pipeline_engine.hpp"
#include "testbench/lockstep/difference.hpp"

namespace lc3 {

class Shadow : private Observer {
 public:
  /// `leader` is the other engine's board, before its first event. Its keys are overheard.
  Shadow(Rules rules, const Timing& timing, const CpuState& start, Board& leader);

  /// Runs the pipeline for one event, and compares it with the leader's.
  std::vector<Difference> follow(const Retirement& event);
  /// The same for an event that a Tally gets from a batch, which has no values and no cycle.
  std::vector<Difference> follow_outline(const Retirement& event);

  PipelineEngine& pipeline() { return pipeline_; }
  const Board& board() const { return board_; }

 private:
  /// A key, and how many times the console had found none before it.
  struct Keystroke {
    std::uint64_t after_misses = 0;
    Key key;
  };

  /// Stands before the leader's console, and notes the keys.
  struct Tap final : Console {
    Key take_key(Need need) override;
    void print(std::string_view bytes) override { console->print(bytes); }

    Console* console = nullptr;
    std::uint64_t misses = 0;
    std::deque<Keystroke> keys;
  };

  /// Gives the pipeline each key at the poll at which the leader got it, even from a terminal.
  struct Echo final : Console {
    Key take_key(Need need) override;
    void print(std::string_view /*bytes*/) override {}

    std::deque<Keystroke>* keys = nullptr;
    std::uint64_t misses = 0;
  };

  bool retire(const Retirement& event) override;

  Tap tap_;
  Echo echo_;
  Board board_;
  PipelineEngine pipeline_;
  Retirement expected_;
};

}  // namespace lc3
