#include <utility>

#include "model/support/errors.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/machine_options.hpp"
#include "tools/cli/messages.hpp"
#include "tools/cli/output_option.hpp"
#include "tools/cli/reports.hpp"
#include "tools/cli/run_point.hpp"
#include "tools/terminal/interrupt.hpp"

namespace lc3 {
namespace {

std::vector<ReportFamily> report_families() {
  return {
      trace_reports(),   annotate_reports(), dump_reports(), summary_reports(),
      profile_reports(), view_reports(),     jit_reports(),
  };
}

/// One report that cannot be written does not lose the others.
bool finish_reports(const Run& run, const Outcome& outcome) {
  bool written = true;
  for (const auto& finish : run.finishers) {
    HostConsole::flush();
    try {
      finish(outcome);
    } catch (const FileError& error) {
      say_raw(error.what());
      written = false;
    }
  }
  return written;
}

int run_session(const Arguments& arguments, const Config& config, const EngineFactory& factory) {
  Program program = load_files(arguments.files);
  catch_interrupts();
  HostConsole console(arguments.value("input"));
  Tape tape(console);
  Session session(std::move(program), config, tape, factory);
  session.on_warning(say);

  bool arrived = false;
  if (arguments.has("fast-forward")) {
    const auto point = read_point(arguments, "fast-forward", SourceMap(session.program()));
    fast_forward(session, point.value_or(RunPoint{}), tape, interrupted);
  }
  session.on_arrival([&] {
    arrived = true;
    if (arguments.has("check")) session.check();
  });
  Run run{arguments, session, console};
  for (const ReportFamily& family : report_families()) family.attach(run);
  for (const auto& start : run.starters) start();

  const Outcome outcome = session.run(interrupted);
  if (!outcome.message.empty()) say(outcome.message);
  if (!arrived) say("the run never reached --fast-forward");
  return finish_reports(run, outcome) ? exit_code(outcome.stop) : exit_file_error;
}

int run_program(const Arguments& arguments) {
  const Config config = read_config(arguments);
  // The core's waveform needs another build of it, so it is settled before the session is made.
  if (!arguments.has("vcd") || config.engine != EngineKind::rtl)
    return run_session(arguments, config, make_engine);
  const auto waveform = open_output(arguments, "vcd");
  const int code = run_session(arguments, config, rtl_with_waveform(waveform->stream()));
  waveform->commit();
  return code;
}

}  // namespace

Command run_command() {
  std::vector<Option> options{
      {"input", "FILE", "take the keys from FILE instead of standard input"},
      {"check", "", "compare every instruction with the golden model"},
      {"fast-forward", "CYCLE|LABEL", "run fast to there, where traces, views and --check begin"}};
  for (const ReportFamily& family : report_families()) {
    options.insert(options.end(), family.options.begin(), family.options.end());
  }
  for (Option& option : machine_options()) options.push_back(std::move(option));
  return {"run",
          "FILE...",
          "run source or object files",
          std::move(options),
          "  lc3 hello.asm\n"
          "  lc3 --diagram --forwarding none sum.asm\n"
          "  lc3 --hotspots --html run.html sort.asm\n"
          "  lc3 --profile --check main.obj library.obj\n"
          "  lc3 --input keys.txt --max-cycles 1e6 --stats run.json game.obj\n",
          run_program};
}

}  // namespace lc3
