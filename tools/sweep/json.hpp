// Results as JSON: the file of --json, and a worker's answer.
#pragma once

#include <string>

#include "tools/sweep/results.hpp"

namespace lc3 {

std::string results_json(const Results& results);
/// Throws FileError.
Results read_results(const std::string& path);

std::string measurement_json(const Measurement& measurement);
Measurement read_measurement(const std::string& text);

}  // namespace lc3
