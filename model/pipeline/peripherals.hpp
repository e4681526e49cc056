// The modules on the bus. Their behaviour is that of model/devices, which every engine shares.
#pragma once

#include "model/pipeline/bus_target.hpp"

namespace lc3 {

class RamModule final : public BusTarget {
  using BusTarget::BusTarget;
  Word read(Word address, Moment /*now*/) override { return board().memory[address]; }
  void write(Word address, Word value, Moment /*now*/) override { board().memory[address] = value; }
};

class KeyboardModule final : public BusTarget {
  using BusTarget::BusTarget;
  Word read(Word address, Moment now) override {
    ++board().device_accesses;
    return board().keyboard.read(address, now, board().line);
  }
  void write(Word address, Word value, Moment /*now*/) override {
    ++board().device_accesses;
    board().keyboard.write(address, value);
  }
};

class DisplayModule final : public BusTarget {
  using BusTarget::BusTarget;
  Word read(Word address, Moment now) override {
    ++board().device_accesses;
    return board().display.read(address, now);
  }
  void write(Word address, Word value, Moment now) override {
    ++board().device_accesses;
    board().display.write(address, value, now, board().line);
  }
};

/// The counters, the timer and the MCR.
class SystemModule final : public BusTarget {
  using BusTarget::BusTarget;
  Word read(Word address, Moment now) override { return board().read(address, now); }
  void write(Word address, Word value, Moment now) override { board().write(address, value, now); }
};

}  // namespace lc3
