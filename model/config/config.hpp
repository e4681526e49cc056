// Everything that decides what a run does, apart from its files and keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/devices/board.hpp"
#include "model/engine/engine.hpp"
#include "model/timing/timing.hpp"

namespace lc3 {

enum class EngineKind : std::uint8_t { pipeline, functional };

struct Config {
  EngineKind engine = EngineKind::pipeline;
  std::optional<Edition> edition;  ///< Without one, the files decide.
  std::optional<Word> pc;          ///< Likewise.
  bool host_traps = true;
  std::string os_file;  ///< Without one, the bundled system serves where the host does not.
  bool ignore_privilege = false;
  DeviceConfig devices;
  Timing timing;
  Limits limits;
};

}  // namespace lc3
