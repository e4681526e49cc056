// Without caches, what a step does to the slots and the ledger follows from a few facts about it.
// A loop meets the same again and again, so the interpreter works each step out only once.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "model/fast/traces.hpp"
#include "model/timing/timed_state.hpp"

namespace lc3 {

class StepMemo {
 public:
  struct Known;
  using Node = std::pair<const Boundary, Known>;
  struct Way {
    std::uint64_t facts = 0;
    Node* to = nullptr;
  };
  struct Known {
    Outlook outlook;
    Charge charge;              ///< Of the last event.
    std::array<Way, 4> ways{};  ///< The newest first.
  };

  Node& at(const Slots& slots, const Ledger& ledger, const Stepping& stepping) {
    Boundary boundary{slots, ledger};
    boundary.ledger.normalize(false);
    const auto [node, added] = nodes_.try_emplace(boundary);
    if (added) node->second = {stepping.outlook(node->first.slots), ledger.charge()};
    return *node;
  }

  /// Null if no step with these facts is remembered.
  static Node* after(const Node& node, std::uint64_t facts) {
    for (const Way& way : node.second.ways) {
      if (way.facts == facts) return way.to;
    }
    return nullptr;
  }

  /// Notes the state that a step with these facts has led to. All other nodes may then be gone.
  Node& learn(Node& from, std::uint64_t facts, const TimedState& now, const Stepping& stepping) {
    const bool full = nodes_.size() >= most_nodes;
    if (full) nodes_.clear();
    Node& to = at(now.slots, now.ledger, stepping);
    if (full) return to;
    auto& ways = from.second.ways;
    ways = {Way{facts, &to}, ways[0], ways[1], ways[2]};
    return to;
  }

 private:
  static constexpr std::size_t most_nodes = 1 << 16;
  std::unordered_map<Boundary, Known, BoundaryHash> nodes_;
};

}  // namespace lc3
