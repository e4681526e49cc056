#include "model/pipeline/hazard_unit.hpp"

namespace lc3 {
namespace {

/// The slots in ID, EX, MEM and WB, under one configuration.
struct Window {
  const Context& context;
  const Slot& id;
  const Slot& ex;
  const Slot& mem;
  const Slot& wb;

  Forwarding forwarding() const { return context.timing.forwarding; }

  const Slot& in(Stage stage) const {
    if (stage == Stage::ex) return ex;
    return stage == Stage::mem ? mem : wb;
  }

  Stage youngest_writer(std::uint8_t source) const {
    if (ex.use.writes(source)) return Stage::ex;
    if (mem.use.writes(source)) return Stage::mem;
    return wb.use.writes(source) ? Stage::wb : Stage::none;
  }

  bool resolves_in_id() const {
    return context.timing.resolve == Stage::id && id.instruction.control();
  }

  /// The stage that a producer must have reached before a consumer may leave ID.
  Stage ready_from(const Slot& producer, bool store_data) const {
    if (forwarding() == Forwarding::regfile) return Stage::wb;
    const bool load = producer.use.load;
    if (resolves_in_id()) return load ? Stage::wb : Stage::mem;
    const bool load_use = load && !(store_data && forwarding() == Forwarding::mem);
    return load_use ? Stage::mem : Stage::ex;
  }

  /// Where the producer is that keeps `source` from ID, if one does.
  Stage blocker(std::uint8_t source, bool store_data) const {
    const Stage stage = youngest_writer(source);
    if (stage == Stage::none || forwarding() == Forwarding::none) return stage;
    return stage < ready_from(in(stage), store_data) ? stage : Stage::none;
  }

  /// A load in MEM has nothing to give yet.
  bool mem_forwards(std::uint8_t source) const { return mem.use.writes(source) && !mem.use.load; }

  Stage path_into_ex(std::uint8_t source) const {
    const bool from_wb = wb.use.writes(source);
    if (from_wb && context.defect == Defect::older_forward_wins) return Stage::wb;
    if (mem_forwards(source)) return Stage::mem;
    return from_wb ? Stage::wb : Stage::none;
  }

  bool load_feeds_store() const { return mem.use.store && wb.use.load && wb.use.writes(mem.use.b); }
};

/// Of two producers, the younger is named: it is the one that is waited for longer.
void interlock(const Window& window, Hazards& orders) {
  const RegisterUse& consumer = window.id.use;
  const Stage a = window.blocker(consumer.a, false);
  const Stage b = window.blocker(consumer.b, consumer.store);
  if (a == Stage::none && b == Stage::none) return;
  const bool for_a = b == Stage::none || (a != Stage::none && a <= b);
  orders.blocker = for_a ? a : b;
  orders.stall = window.context.timing.interlock;
  orders.waited_for = for_a ? consumer.a : consumer.b;
  orders.producer_pc = window.in(orders.blocker).pc;
}

void forward(const Window& window, Hazards& orders) {
  orders.ex_a = window.path_into_ex(window.ex.use.a);
  orders.ex_b = window.path_into_ex(window.ex.use.b);
  if (window.resolves_in_id() && !orders.stall && window.mem_forwards(window.id.use.a)) {
    orders.id_a = Stage::mem;
  }
  if (window.forwarding() == Forwarding::mem && window.load_feeds_store()) orders.mem_b = Stage::wb;
}

}  // namespace

HazardUnit::HazardUnit(const sc_module_name& name, ContextRef context,
                       const sc_core::sc_event& tick)
    : sc_module(name), context_(context) {
  SC_METHOD(evaluate);
  sensitive << tick;
  dont_initialize();
}

void HazardUnit::evaluate() {
  const Window window{*context_, if_id.read(), id_ex.read().slot, ex_mem.read().slot,
                      mem_wb.read().slot};
  if (context_->watched()) {
    Latches& seen = context_->view.latches;
    seen.if_id = if_id.read();
    seen.id_ex = id_ex.read();
    seen.ex_mem = ex_mem.read();
  }
  Hazards orders;
  interlock(window, orders);
  if (window.forwarding() >= Forwarding::ex) forward(window, orders);
  hazards.write(orders);
}

}  // namespace lc3
