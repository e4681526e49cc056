// Standard output, and why it could not be written.
#pragma once

#include <string_view>

namespace lc3 {

/// Fills the place of each standard stream that was closed, or the next file would take it.
void reserve_standard_streams();

/// Once either of these has failed, interrupted() is true: a run has nobody left to print for.
void write_stdout(std::string_view bytes);
void flush_stdout();
/// The errno of the first failure, or 0.
int stdout_error();

}  // namespace lc3
