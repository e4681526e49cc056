// The portable half of the fast engine: slots without values move through the stages, and the
// golden model executes each one as it commits.
#pragma once

#include <utility>

#include "model/devices/board.hpp"
#include "model/fast/stepping.hpp"
#include "model/functional/golden_model.hpp"
#include "model/timing/timed_state.hpp"

namespace lc3 {

class Interpreter final : private Io {
 public:
  Interpreter(Rules rules, const Timing& timing, TimedState start, Board& board)
      : stepping(timing, rules.edition),
        state(std::move(start)),
        model(rules, state.cpu, board.memory, *this),
        rules_(rules),
        board_(&board) {}
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// Returns why the slot in MEM could not commit, if that is so; nothing has then moved.
  Stop step();

  Stepping stepping;
  TimedState state;  ///< But for its `cpu`, which is the model's.
  GoldenModel model;
  const Overwrite* overwrites = nullptr;  ///< Needed once a slot has run ahead.

  // What the last step did.
  StepReport report;
  bool retired = false;
  bool jumped = false;  ///< Fetch goes on elsewhere than at the next word.
  Effect effect;

 private:
  Stop commit();
  Redirect redirect_from_commit();
  Word next_pc_of_unexecuted(const Slot& slot) const;
  void mark_stale(Word address, Slot& fetched);
  void time_accesses(std::size_t count);

  Word read(Word address, Moment now) override;
  void write(Word address, Word value, Moment now) override;
  Service serve(std::uint8_t vector, Word r0, Moment now) override {
    return board_->serve(vector, r0, now);
  }

  Rules rules_;
  Board* board_;
  std::size_t timed_ = 0;  ///< How many of the effect's accesses are in the two below.
  std::uint32_t data_cycles_ = 0;
  CacheUse dcache_;
};

}  // namespace lc3
