// The golden model as an engine: one cycle an instruction, and none lost.
#pragma once

#include "model/devices/board.hpp"
#include "model/engine/engine.hpp"
#include "model/functional/golden_model.hpp"

namespace lc3 {

class FunctionalEngine final : public Engine {
 public:
  FunctionalEngine(Rules rules, const CpuState& start, Board& board)
      : board_(&board), model_(rules, start, board.memory, board) {}

  Stop run(Limits limits, Observer* observer) override;
  CpuState state() const override { return model_.cpu; }
  Moment progress() const override { return {retired_, retired_}; }
  Fault fault() const override { return model_.fault; }
  Charge closing_charge() const override { return {}; }

  void set_state(const CpuState& state) { model_.cpu = state; }

 private:
  Board* board_;
  GoldenModel model_;
  std::uint64_t retired_ = 0;
};

}  // namespace lc3
