#include "model/timing/ledger.hpp"

namespace lc3 {

void Ledger::advance(const StepReport& step, bool commits) {
  if (step.stalled || step.stale_read) {
    id_.stale_read = step.stale_read;
    id_.waited_for = step.waited_for;
    id_.producer_pc = step.producer_pc;
  }
  Account fetched{.fetch = step.cost.fetch};
  if (step.redirect != Stage::none) {
    Account& payer = account_in(step.redirect);
    const auto discard = [&payer](Account& account) {
      payer.fetch += account.fetch;
      account = {};
    };
    discard(fetched);
    if (step.redirect >= Stage::ex) discard(id_);
    if (step.redirect >= Stage::mem) discard(ex_);
    payer.redirect = step.redirect;
    payer.cause = step.cause;
  }

  if (commits) {
    retired_ = mem_;
    retired_data_ = step.cost.data;
    behind_retired_ = fetched.fetch;
    behind_retired_ += id_.fetch;
    behind_retired_ += ex_.fetch;
    ++events_;
  }
  mem_ = ex_;
  if (step.stalled && step.redirect == Stage::none) {
    ex_ = {};
    ++id_.stalls;
  } else {
    ex_ = id_;
    id_ = fetched;
  }
}

Charge Ledger::closing_charge() const {
  Account last = retired_;
  last.fetch += behind_retired_;
  Charge charge = charge_of(last);
  charge.lost.control = 0;
  charge.lost.trap = last.cause == Cause::discard ? 1 : 0;
  return charge;
}

Ledger::Account& Ledger::account_in(Stage stage) {
  if (stage == Stage::id) return id_;
  return stage == Stage::ex ? ex_ : mem_;
}

Charge Ledger::charge_of(const Account& account) const {
  Charge charge{.lost = {.fill = events_ == 1 ? fill_cycles : 0,
                         .data = account.stalls,
                         .memory = account.fetch.wait + retired_data_.wait},
                .producer_pc = account.producer_pc,
                .waited_for = account.waited_for,
                .stale_read = account.stale_read,
                .icache = account.fetch.cache,
                .dcache = retired_data_.cache};
  const auto slots = static_cast<unsigned>(account.redirect);
  switch (account.cause) {
    case Cause::control:
      charge.lost.control = slots;
      charge.mispredicted = slots != 0;
      break;
    case Cause::trap: charge.lost.trap = slots; break;
    case Cause::discard: charge.lost.trap = slots + 1; break;
    case Cause::halt: break;
  }
  return charge;
}

}  // namespace lc3
