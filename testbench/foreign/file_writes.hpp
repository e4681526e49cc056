// A core runs in its own folder, where its $readmemh looks, and must change no file there.
#pragma once

#include <string>

namespace lc3 {

/// `verilog` on the same lines, without the tasks that write files or take over the waveform.
std::string without_file_writes(const std::string& verilog);

}  // namespace lc3
