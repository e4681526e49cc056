#include "testbench/foreign/design.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <regex>

#include "model/support/files.hpp"
#include "model/support/output_file.hpp"
#include "model/support/text.hpp"
#include "testbench/foreign/expression.hpp"
#include "testbench/foreign/netlist.hpp"
#include "testbench/foreign/process.hpp"
#include "testbench/foreign/shipped.hpp"
#include "testbench/foreign/tristate.hpp"

namespace lc3 {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_source_bytes = std::size_t{16} << 20;
constexpr std::size_t max_error_lines = 20;

std::string as_written(const std::string& text) {
  return boost::replace_all_copy(text, "%20", " ");
}

/// Verilator cuts a file's name at its first space, and takes a byte order mark for a mistake.
std::string preprocess(const CoreDescription& core) {
  std::vector<std::string> command{"verilator", "-E", "-Wno-fatal", "-Wno-REDEFMACRO"};
  for (const std::string& folder : core.includes) command.push_back("-I" + folder);
  for (const auto& [name, value] : core.defines) command.push_back("-D" + name + "=" + value);
  for (const std::string& source : core.sources) {
    if (read_file(source, max_source_bytes).find('\0') != std::string::npos) {
      throw SetupError(source + ": error: this is not UTF-8 text, as Verilator needs");
    }
    const fs::path path = fs::path(".") / source;
    command.push_back("-I" + path.parent_path().string());
    command.push_back(source.starts_with('-') || source.starts_with('+') ? path.string() : source);
  }
  const Finished done = run_program(command);
  if (done.status != 0) throw SetupError(errors_in(done.output));
  std::string text;
  for (const std::string_view line : split_lines(done.output)) {
    const std::size_t open = line.find('"');
    const std::size_t close = line.rfind('"');
    if (line.starts_with("`line ") && open < close) {
      const std::string name(line.substr(open, close - open));
      note_input(name.substr(1));
      text += fmt::format("{}{}{}\n", line.substr(0, open),
                          boost::replace_all_copy(name, " ", "%20"), line.substr(close));
    } else {
      text += without_class_names(line) + '\n';
    }
  }
  return boost::replace_all_copy(text, "\xEF\xBB\xBF", "");
}

/// The source file and line of an offset in preprocessed text.
std::string place_of(std::string_view text, std::size_t offset) {
  const std::size_t mark = text.rfind("`line ", offset);
  const auto lines = split_lines(text.substr(mark, offset + 1 - mark));
  const auto words = split_words(lines.front());
  return fmt::format("{}:{}", as_written(std::string(words.at(2).substr(1, words[2].size() - 2))),
                     std::stoul(std::string(words[1])) + lines.size() - 2);
}

constexpr std::string_view advice = "; if a failure surprises you, try --simulator icarus";

void note_doubts(const std::string& output, Design& design) {
  constexpr std::string_view blocking = "%Warning-BLKSEQ: ";
  if (const std::size_t at = output.find(blocking); at != std::string::npos) {
    const std::size_t start = at + blocking.size();
    design.warnings.push_back(
        fmt::format("{}: warning: blocking assignments in a clocked block can race{}",
                    as_written(output.substr(start, output.find(": ", start) - start)), advice));
  }
}

}  // namespace

const Variable* Design::find(const std::string& path) const {
  const auto found = std::ranges::find(variables, path, &Variable::path);
  return found == variables.end() ? nullptr : &*found;
}

std::vector<std::string> verilator_command(const Design& design, const std::string& design_file) {
  // The four named checks are errors that other simulators let pass. Loops that reset a small
  // memory must be unrolled.
  return {"verilator",          "--no-timing",
          "--timescale",        "1ns/1ps",
          "--bbox-sys",         "-Wno-fatal",
          "-Wno-lint",          "-Wno-style",
          "-Wno-BLKANDNBLK",    "-Wno-PROCASSWIRE",
          "-Wno-CONTASSREG",    "-Wno-ENUMVALUE",
          "--unroll-count",     "1024",
          "--default-language", design.plain_verilog ? "1364-2005" : "1800-2017",
          design_file};
}

std::string errors_in(const std::string& output) {
  std::string errors;
  std::size_t kept = 0;
  bool in_error = false;
  for (const std::string_view line : split_lines(output)) {
    if (line.starts_with('%')) in_error = line.starts_with("%Error");
    const bool noise =
        line.find("Exiting due to") != line.npos || line.find("... See") != line.npos ||
        line.find("... Looked in") != line.npos || line.find("In file included from") != line.npos;
    if (noise) in_error = false;
    if (in_error && kept++ < max_error_lines) errors.append(errors.empty() ? "" : "\n") += line;
  }
  return as_written(errors.empty() ? output.substr(0, 2000) : errors);
}

Design elaborate(const CoreDescription& core, const fs::path& scratch) {
  if (const auto words = split_words(verilator_version()); words.size() > 1 && words[1] < "5") {
    throw SetupError(fmt::format("lc3: checking a core needs Verilator 5, not {}", words[1]));
  }
  Design design{.text = preprocess(core)};
  if (design.text.find("altsyncram") != std::string::npos &&
      !std::regex_search(design.text, std::regex(R"(\bmodule\s+altsyncram\b)"))) {
    design.text += fmt::format("`line 1 \"altsyncram.v\" 0\n/* verilator lint_off BLKSEQ */{}",
                               shipped::altsyncram);
  }
  if (const auto offset = drive_tristates_continuously(design.text)) {
    design.warnings.push_back(fmt::format(
        "{}: warning: Verilator misreads a Z that is assigned in a procedure, so it gets a copy "
        "with a continuous driver{}",
        place_of(design.text, *offset), advice));
  }
  write_file(scratch / "design.v", design.text);
  const auto attempt = [&] {
    auto command = verilator_command(design, "design.v");
    for (const std::string& option : netlist_options()) command.push_back(option);
    command.emplace_back("-Wwarn-BLKSEQ");
    if (core.top) command.insert(command.end(), {"--top-module", core.top.text});
    for (const auto& [name, value] : core.parameters) command.push_back("-G" + name + "=" + value);
    return run_program(command, 600, scratch);
  };
  Finished done = attempt();
  if (done.status != 0) {
    const std::string errors = errors_in(done.output);
    design.plain_verilog = true;
    done = attempt();
    if (done.status != 0) {
      if (errors.find("--top-module") != std::string::npos) {
        core.fail(core.top, fmt::format("the sources hold no module {}; --init finds the top one",
                                        core.top.text));
      }
      const bool lacks_module = errors.find("containing module") != std::string::npos;
      throw SetupError(fmt::format(
          "{}: error: Verilator cannot read the design{}\n{}", core.path,
          lacks_module ? "; is a file missing from `sources`?"
                       : "; leave out any testbench or other file that the core does not need:",
          errors));
    }
  }
  read_netlist(scratch, design);
  note_doubts(done.output, design);
  return design;
}

}  // namespace lc3
