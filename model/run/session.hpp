// One run of one program: a board and an engine, run in slices for whoever listens.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/config/config.hpp"
#include "model/loader/program.hpp"
#include "model/run/engines.hpp"
#include "model/run/fast_forward.hpp"
#include "model/run/listeners.hpp"
#include "model/run/outcome.hpp"
#include "model/run/pipeline_engine.hpp"
#include "model/run/watchers.hpp"

namespace lc3 {

/// An observer that has the last word on a run.
class Referee : public Observer {
 public:
  /// What was wrong, if anything was.
  virtual std::optional<std::string> objection(Stop stop, const Engine& engine) = 0;
  /// A SystemC pipeline that it runs beside the engine, or null.
  virtual PipelineEngine* pipeline() = 0;
};

class Session : private Observer {
 public:
  /// Throws UsageError or FileError if `config` cannot be met.
  Session(Program program, Config config, Console& console,
          const EngineFactory& factory = make_engine);

  /// An observer that returns false ends the run as interrupted.
  void add(Observer& observer) { listeners_.add(observer); }
  void add(Tally& tally) { listeners_.add(tally); }
  void appoint(std::unique_ptr<Referee> referee);
  /// Needs the SystemC pipeline: as the engine, or as the referee's.
  const PipelineEngine& watch_steps(StepObserver& observer);
  void appoint(Watchdog& watchdog) { watchdog_ = &watchdog; }
  /// What loading the operating system warned of.
  const std::vector<std::string>& system_warnings() const { return system_warnings_; }

  /// Puts a FastForward in the engine's place. Call it before all of the above. Throws UsageError.
  FastForward& fast_forward();
  /// Calls `action` when a fast-forwarded run arrives; without one, now.
  void on_arrival(std::function<void()> action);

  /// Runs to the end. `interrupted` is asked every few thousand instructions.
  Outcome run(const std::function<bool()>& interrupted = {});

  std::string explain(Stop stop) const { return explain_stop(stop, *engine_, config_.limits); }
  bool only_a_key_can_interrupt() const;

  const Program& program() const { return program_; }
  /// With the edition and the start that the files decided.
  const Config& config() const { return config_; }
  Rules rules() const { return {*config_.edition, config_.host_traps, config_.ignore_privilege}; }
  Board& board() { return *board_; }
  const Board& board() const { return *board_; }
  Engine& engine() { return *engine_; }
  /// Each is null unless the run uses that engine.
  FastEngine* fast_engine() { return fast_; }
  PipelineEngine* pipeline_engine() { return pipeline_; }

 private:
  bool retire(const Retirement& event) override;
  bool takes_batches() const override {
    return !seeking_idle_ && !watches_all() && listeners_.take_batches();
  }
  void take(const Batch& batch) override;
  void settle() override { listeners_.settle(); }
  bool watches_all() const { return watchdog_ != nullptr && watchdog_->needs_every_event(); }
  bool runs_fast() const { return skip_ != nullptr ? skip_->runs_fast() : fast_ != nullptr; }
  Stop run_slice();
  Stop run_until(std::uint64_t instructions);

  Program program_;
  Config config_;
  std::unique_ptr<Board> board_;
  std::unique_ptr<Engine> engine_;
  FastEngine* fast_ = nullptr;
  PipelineEngine* pipeline_ = nullptr;
  FastForward* skip_ = nullptr;
  std::unique_ptr<Referee> referee_;
  Listeners listeners_;
  Watchdog* watchdog_ = nullptr;
  bool vetoed_ = false;  ///< By the watchdog.
  std::vector<std::string> system_warnings_;
  bool watching_ = false;
  bool seeking_idle_ = false;
  std::uint64_t events_until_pause_ = 0;  ///< While many slices run at once.
  bool ended_idle_ = false;
  IdleWatcher idle_watcher_;
};

}  // namespace lc3
