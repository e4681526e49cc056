#pragma once

#include <functional>
#include <string>

namespace lc3 {

/// Deletes lines of `source` for as long as `fails` stays true, until no run of them can go.
/// `fails` must be false for text that does not assemble.
std::string shrink(const std::string& source, const std::function<bool(const std::string&)>& fails);

}  // namespace lc3
