#include "tests/harness/oracle.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <sstream>

#include "model/isa/encoding.hpp"

namespace lc3 {
namespace {

/// Time is counted in slots: the steps of the pipeline, without the cycles that memory freezes.
using Slot = std::int64_t;

enum class Use : std::uint8_t { operand, store_data, jump };

struct Source {
  unsigned index;
  Use use;
};

std::vector<Source> sources_of(Instruction i) {
  switch (i.opcode()) {
    using enum Opcode;
    case ADD:
    case AND:
      if (i.immediate()) return {{i.sr1(), Use::operand}};
      return {{i.sr1(), Use::operand}, {i.sr2(), Use::operand}};
    case NOT:
    case LDR: return {{i.sr1(), Use::operand}};
    case ST:
    case STI: return {{i.sr(), Use::store_data}};
    case STR: return {{i.sr(), Use::store_data}, {i.base(), Use::operand}};
    case JMP: return {{i.base(), Use::jump}};
    case JSR:
      if (i.pc_relative()) return {};
      return {{i.base(), Use::jump}};
    case BR:
      if (i.nzp() == 0 || i.nzp() == 7) return {};
      return {{nzp_source, Use::jump}};
    default: return {};
  }
}

bool is_one_of(Word word, std::initializer_list<Opcode> opcodes) {
  return std::ranges::find(opcodes, Instruction{word}.opcode()) != opcodes.end();
}

class Oracle {
 public:
  Oracle(const Program& program, const Timing& timing) : timing_(timing) {
    program.copy_to(*memory_);
  }

  std::string judge(const Retirement& event, bool last) {
    const std::optional<Word> stale = stale_word(event.pc);
    if (stale.has_value() != (event.kind == EventKind::refetch)) {
      return stale ? "a refetch" : "no refetch";
    }
    const std::vector<Source> sources = sources_of({stale.value_or(event.word)});
    Slot in_ex = unstalled_;
    for (const Source source : sources) in_ex = std::max(in_ex, ready(source));

    Lost lost{.fill = cycle_ == 0 ? 4U : 0U,
              .data = static_cast<std::uint64_t>(in_ex - unstalled_),
              .memory = std::max<std::size_t>(event.accesses.size(), 1) - 1,
              .trap = event.is_instruction() ? 0U : 1U};
    cycle_ += lost.total() + (event.is_instruction() ? 1 : 0);
    const std::uint64_t in_wb = cycle_;
    // Nothing waits out the penalty of a run's last event.
    const Lost redirect = last ? Lost{} : penalty(event);
    lost += redirect;
    cycle_ += redirect.total();
    if (lost != event.lost || in_wb != event.cycle) {
      return "cycle " + std::to_string(in_wb) + ", " + testing::PrintToString(lost);
    }
    const auto is_named = [&](Source source) {
      return ready(source) == in_ex && source.index == event.waited_for &&
             writers_.at(source.index).pc == event.producer_pc;
    };
    if (lost.data != 0 && std::ranges::none_of(sources, is_named)) {
      return "the producer that was ready last to be named";
    }
    note_writes(event, in_ex);
    unstalled_ = in_ex + 1 + static_cast<Slot>(redirect.total());
    return {};
  }

 private:
  struct Writer {
    Slot in_ex = -10;
    Word pc = 0;
    bool load = false;
  };
  struct Store {
    Slot in_mem;
    Word address;
    Word replaced;
  };

  /// The first slot in which a reader of `source` may be in EX.
  Slot ready(Source source) const {
    const Writer& writer = writers_.at(source.index);
    Slot stalls = writer.load ? 1 : 0;
    if (timing_.forwarding == Forwarding::none) {
      stalls = 3;
    } else if (timing_.forwarding == Forwarding::regfile) {
      stalls = 2;
    } else if (source.use == Use::jump && timing_.resolve == Stage::id) {
      ++stalls;
    } else if (source.use == Use::store_data && timing_.forwarding == Forwarding::mem) {
      stalls = 0;
    }
    return writer.in_ex + 1 + stalls;
  }

  Lost penalty(const Retirement& event) const {
    using enum Opcode;
    if (!event.is_instruction() || is_one_of(event.word, {TRAP, RTI})) return {.trap = 3};
    const bool is_nop = event.word < 0x0200;
    if (!is_one_of(event.word, {BR, JMP, JSR}) || is_nop) return {};
    const bool falls_through = event.next_pc == static_cast<Word>(event.pc + 1);
    if (timing_.branch == BranchPolicy::not_taken && falls_through) return {};
    return {.control = static_cast<std::uint64_t>(timing_.resolve)};
  }

  /// What fetch read at `pc`, if a store reached MEM too late for it.
  std::optional<Word> stale_word(Word pc) {
    const Slot in_if = unstalled_ - 2;
    while (!stores_.empty() && stores_.front().in_mem < in_if) stores_.pop_front();
    const auto store = std::ranges::find(stores_, pc, &Store::address);
    if (store == stores_.end()) return std::nullopt;
    return store->replaced;
  }

  void note_writes(const Retirement& event, Slot in_ex) {
    using enum Opcode;
    for (const Access& access : event.accesses) {
      if (access.kind != AccessKind::write || is_device(access.address)) continue;
      stores_.push_back({in_ex + 1, access.address, (*memory_)[access.address]});
      (*memory_)[access.address] = access.value;
    }
    if (!event.is_instruction()) return;
    const Writer writer{in_ex, event.pc, is_one_of(event.word, {LD, LDI, LDR})};
    for (const RegisterWrite& write : event.writes) writers_.at(write.index) = writer;
    if (writer.load || is_one_of(event.word, {ADD, AND, NOT, LEA})) writers_[nzp_source] = writer;
  }

  Timing timing_;
  std::unique_ptr<Memory> memory_ = std::make_unique<Memory>();
  std::array<Writer, 9> writers_;
  std::deque<Store> stores_;
  Slot unstalled_ = 0;  ///< When the next event is in EX, unless it waits for data.
  std::uint64_t cycle_ = 0;
};

}  // namespace

std::string timing_error(const Program& program, const Timing& timing, const Result& result) {
  Oracle oracle(program, timing);
  const std::vector<Retirement>& events = result.events;
  for (std::size_t n = 0; n < events.size(); ++n) {
    const std::string expected = oracle.judge(events[n], n + 1 == events.size());
    if (expected.empty()) continue;
    std::ostringstream text;
    text << "the rules call for " << expected << " in the last of:";
    for (std::size_t k = n - std::min<std::size_t>(n, 5); k <= n; ++k) text << '\n' << events[k];
    return text.str();
  }
  return {};
}

}  // namespace lc3
