// The channels between modules. As with sc_signal, a write shows from the next delta cycle on.
// They leave out its comparing and its virtual calls, which cost more than the stages' work.
#pragma once

#include <systemc>

// SystemC 2 needs SC_HAS_PROCESS in a module with processes, and SystemC 3 deprecates it.
#define LC3_HAS_PROCESS(module) using SC_CURRENT_USER_MODULE [[maybe_unused]] = module

namespace lc3 {

using sc_core::sc_module;
using sc_core::sc_module_name;

template <class T>
class Signal : public sc_core::sc_prim_channel, public sc_core::sc_interface {
 public:
  explicit Signal(const char* name) : sc_prim_channel(name) {}

  const T& read() const { return value_; }
  void write(const T& value) {
    next_ = value;
    request_update();
  }
  /// Between steps, when no process reads it.
  void set(const T& value) { value_ = value; }

 protected:
  void update() override { value_ = next_; }

 private:
  T value_{};
  T next_{};
};

/// A signal that wakes the processes that are sensitive to it at every write.
template <class T>
class Strobe final : public Signal<T> {
 public:
  using Signal<T>::Signal;
  const sc_core::sc_event& default_event() const override { return written_; }

 private:
  void update() override {
    Signal<T>::update();
    written_.notify(sc_core::SC_ZERO_TIME);
  }

  sc_core::sc_event written_;
};

template <class T>
class In : public sc_core::sc_port<Signal<T>> {
 public:
  explicit In(const char* name) : sc_core::sc_port<Signal<T>>(name) {}
  const T& read() const { return signal_->read(); }

 protected:
  void end_of_elaboration() override { signal_ = this->operator->(); }

  Signal<T>& signal() { return *signal_; }

 private:
  Signal<T>* signal_ = nullptr;
};

template <class T>
class Out : public In<T> {
 public:
  using In<T>::In;
  void write(const T& value) { this->signal().write(value); }
};

}  // namespace lc3
