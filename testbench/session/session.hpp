// One run of one program: a board, an engine, and whoever listens to its events.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/config/config.hpp"
#include "model/engine/tally.hpp"
#include "model/loader/program.hpp"
#include "testbench/lockstep/checker.hpp"
#include "testbench/session/engines.hpp"
#include "testbench/session/watchers.hpp"

namespace lc3 {

struct Outcome {
  Stop stop = Stop::none;
  std::uint64_t cycles = 0;
  std::uint64_t instructions = 0;
  CpuState state;
  std::optional<Mismatch> mismatch;
  std::string message;                ///< Why it stopped; empty for a halt.
  std::optional<double> nanoseconds;  ///< With stage delays.
};

class FastEngine;

/// The first event of interest is about `cycle`, or if that is known, exactly after `instructions`.
struct Arrival {
  std::uint64_t cycle = 0;
  std::optional<std::uint64_t> instructions;
};

class Session : private Observer {
 public:
  /// Throws UsageError or FileError if `config` cannot be met.
  Session(Program program, Config config, Console& console,
          const EngineFactory& factory = make_engine);

  /// Runs the golden model in lockstep, and behind any other pipelined engine the SystemC pipeline.
  void check();
  /// Needs the SystemC pipeline: as the engine, or behind one after check().
  void watch_steps(StepObserver& observer);
  /// An observer that returns false ends the run as interrupted.
  void add(Observer& observer) { observers_.push_back(&observer); }
  void add(Tally& tally) { tallies_.push_back(&tally); }

  /// Runs on the fast engine until just before `arrival`, and hands over to the SystemC pipeline.
  /// That hands back once its step observers need no more. Call it before all of the above.
  void fast_forward(Arrival arrival);
  /// Throws UsageError if that cannot be done.
  void require_fast_forward() const;
  /// Calls `action` when a fast-forwarded run arrives; without one, now.
  void on_arrival(std::function<void()> action);
  /// Null unless the run uses the fast engine.
  FastEngine* fast_engine() { return fast_; }

  /// `listener` is told of a likely mistake in the program as soon as it shows.
  void on_warning(std::function<void(const std::string&)> listener);

  /// Runs to the end. `interrupted` is asked every few thousand instructions.
  Outcome run(const std::function<bool()>& interrupted = {});

  /// Why the run stopped, as a sentence; empty for a halt.
  std::string explain(Stop stop) const;
  bool only_a_key_can_interrupt() const;

  const Program& program() const { return program_; }
  /// With the edition and the start that the files decided.
  const Config& config() const { return config_; }
  Rules rules() const { return {*config_.edition, config_.host_traps, config_.ignore_privilege}; }
  Board& board() { return *board_; }
  Engine& engine() { return *engine_; }

 private:
  bool retire(const Retirement& event) override;
  bool takes_batches() const override;
  void take(const Batch& batch) override;
  void settle() override;
  void tally(const Retirement& event);
  void watch_link(const Retirement& event);
  Stop run_engine(Limits limits);
  Stop run_slice();
  Stop run_until(std::uint64_t instructions);

  Program program_;
  Config config_;
  std::unique_ptr<Board> board_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Engine> resting_;  ///< The other engine of a fast-forwarded run.
  FastEngine* fast_ = nullptr;
  PipelineEngine* pipeline_ = nullptr;
  std::deque<std::pair<Limits, std::function<void()>>> milestones_;
  std::unique_ptr<Shadow> shadow_;
  std::optional<Checker> checker_;
  std::vector<Observer*> observers_;
  std::vector<Tally*> tallies_;
  std::optional<Retirement> last_;  ///< Not yet tallied.
  std::function<void(const std::string&)> warn_;
  std::vector<std::string> system_warnings_;  ///< Kept until there is a listener.
  bool watching_ = false;
  bool seeking_idle_ = false;
  std::uint64_t events_until_pause_ = 0;  ///< While many slices run at once.
  bool refused_ = false;                  ///< An observer has ended the run.
  bool ended_idle_ = false;
  LinkWatcher link_watcher_;
  IdleWatcher idle_watcher_;
};

}  // namespace lc3
