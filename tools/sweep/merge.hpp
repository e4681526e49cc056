#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/sweep/results.hpp"

namespace lc3 {

/// Joins the JSON files of a sweep's shards; `paths` is not empty. Throws a FileError that names
/// every duplicate or foreign part. Missing and unfinished parts are named in `gaps`.
Results merge_parts(std::span<const std::string> paths, std::vector<std::string>& gaps);

}  // namespace lc3
