// SystemC, and what it demands of a type that travels on a signal.
#pragma once

#include <ostream>
#include <string>
#include <systemc>

#include "model/pipeline/latches.hpp"

namespace lc3 {

using sc_core::sc_in;
using sc_core::sc_module;
using sc_core::sc_module_name;
using sc_core::sc_out;

template <class T, class... Others>
concept OneOf = (std::same_as<T, Others> || ...);

template <class T>
concept Wire = OneOf<T, Slot, FetchState, IdEx, ExMem, MemWb, Registers, Hazards, Redirect, Commit>;

/// Signals print and trace as nothing: the views draw them from the sequencer's reports.
template <Wire T>
std::ostream& operator<<(std::ostream& stream, const T& /*value*/) {
  return stream;
}

template <Wire T>
void sc_trace(sc_core::sc_trace_file* /*file*/, const T& /*value*/, const std::string& /*name*/) {}

}  // namespace lc3
