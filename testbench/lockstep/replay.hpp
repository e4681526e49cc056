// Devices for a golden model in lockstep: they answer with what the engine under test was told.
#pragma once

#include "model/devices/io.hpp"
#include "model/isa/memory_map.hpp"

namespace lc3 {

class Replay final : public Io {
 public:
  /// Each device read of `actual` is given out once, and only for its own address.
  void load(const Effect& actual) {
    accesses_ = actual.accesses;
    next_ = 0;
  }

  Word read(Word address, Moment /*now*/) override { return recorded(AccessKind::read, address); }

  void write(Word address, Word value, Moment /*now*/) override {
    ++device_accesses;
    if (address == reg::mcr) halted = (value & status_ready) == 0;
  }

  Service serve(std::uint8_t vector, Word r0, Moment /*now*/) override {
    const Word key = recorded(AccessKind::service, vector);
    if (vector == trap::halt) halted = true;
    return {trap::reads_key(vector) ? key : r0};
  }

  bool halted = false;
  std::uint64_t device_accesses = 0;

 private:
  Word recorded(AccessKind kind, Word address) {
    ++device_accesses;
    while (next_ < accesses_.size()) {
      const Access& access = accesses_[next_++];
      if (access.kind == kind && access.address == address) return access.value;
    }
    return 0;
  }

  decltype(Effect::accesses) accesses_;
  std::size_t next_ = 0;
};

}  // namespace lc3
