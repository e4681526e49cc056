// System tasks that a copy of the design must do without. Each function keeps the lines as they
// are.
#pragma once

#include <string>

namespace lc3 {

/// A core runs in its own folder, where its $readmemh looks, and must change no file there, nor
/// take over the waveform.
std::string without_file_writes(const std::string& verilog);

/// Yosys refuses the tasks that print, or end a simulation.
std::string without_messages(const std::string& verilog);

}  // namespace lc3
