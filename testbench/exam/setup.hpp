// Tells a fault in the set-up from a bug in the core, by trying what else the user might have
// meant.
#pragma once

#include <vector>

#include "testbench/exam/results.hpp"
#include "testbench/exam/runner.hpp"

namespace lc3 {

/// The kits that the core's opcodes allow, best first.
std::vector<Kit> possible_kits(const CoreDescription& core);

/// The first kit that works. Empty if the core runs, but none does. Throws SetupError if it
/// does not run, or would with another description.
std::optional<Kit> choose_kit(const Runner& runner);

/// Throws SetupError if these tests of LEA or JSR are wrong only in bits that the memory ignores.
void doubt_start(const CoreDescription& core, const Outcomes& outcomes);

/// Notes the failures that another description would make right.
void suggest_descriptions(const Runner& runner, const Kit& kit, ExamResults& results);

/// Throws SetupError if the watched signals fail these cases though the core's stores are right.
void doubt_signals(const Runner& runner, const std::vector<TestCase>& cases,
                   const Outcomes& outcomes, const Kit& kit, const Forms& usable);

/// For a design that Verilator may misread. Throws SetupError if Icarus passes a failure's program.
void seek_second_opinion(CoreDescription& core, ExamResults& results);

}  // namespace lc3
