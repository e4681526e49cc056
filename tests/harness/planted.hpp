// Bugs planted in the SystemC pipeline from outside, to show that the checks can fail.
#pragma once

#include "model/run/engines.hpp"

namespace lc3 {

enum class Defect : std::uint8_t {
  none,
  older_forward_wins,
  overwritten_words_execute,
  load_before_refetch,  ///< A load reads its device even when it is then fetched again.
};

EngineFactory pipeline_with(Defect defect);

}  // namespace lc3
