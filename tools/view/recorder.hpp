// Makes a Recording of a run.
#pragma once

#include <deque>
#include <map>

#include "model/run/session.hpp"
#include "tools/view/recording.hpp"

namespace lc3 {

struct Window {
  std::uint64_t from_cycle = 1;
  std::optional<Word> from_address;  ///< From the fetch of its first run, instead.
  std::uint64_t cycles = 0;
};

class Recorder final : private StepObserver, private Tally, private Console {
 public:
  /// Throws UsageError unless the session has a SystemC pipeline.
  Recorder(Session& session, Window window);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Once, after the run. It has no steps if the run never reached the window.
  const Recording& finish(const Outcome& outcome);
  /// The keys that the program took, up to a limit.
  const std::string& keys() const { return keys_; }

 private:
  void step(const StepView& view) override;
  void count(const Retirement& event) override;
  bool satisfied() const override;
  /// Events of translated code lie outside the window.
  bool takes_batches() const override { return true; }
  Key take_key(Need need) override;
  void print(std::string_view bytes) override;

  void start_at_address(const StepView& view);
  void record(const StepView& view);
  void place_flights(const StepView& view, Step& step);
  void note_tables(const StepView& view);

  Window window_;
  Console* console_;
  Recording recording_;
  std::deque<StepView> recent_;  ///< While an address is waited for.
  std::array<std::uint32_t, 5> next_{no_flight, no_flight, no_flight, no_flight, no_flight};
  std::map<std::uint64_t, std::uint32_t> awaiting_charge_;  ///< Flights, by their event's cycle.
  Latches last_;                                            ///< As the last event reached WB.
  std::uint64_t next_cycle_ = 0;
  std::array<std::vector<std::uint32_t>, 3> tables_;
  std::string keys_;
  std::string printed_;                ///< Since the last recorded step.
  std::size_t output_room_ = 200'000;  ///< Bytes of output still to keep.
};

}  // namespace lc3
