// Control that leaves the code, words that are no instructions, and accesses that miss their aim.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/mistakes/links.hpp"

namespace lc3 {

class StrayTracker {
 public:
  StrayTracker(const Scene& scene, const LinkTracker& links, bool strict)
      : scene_(&scene), links_(&links), strict_(strict) {}

  /// Control is about to reach `target`; by the event `from`, if that is known.
  std::optional<Mistake> arrive(Word target, const Effect* from);
  std::optional<Mistake> check_word(const Effect& event);
  std::optional<Mistake> check_accesses(const Effect& event);
  void miss() { poll_ = {}; }

 private:
  struct Poll {
    Word pc = 0;
    Word address = 0;
    unsigned trips = 0;
    unsigned since = 0;  ///< Instructions since the last.
  };

  std::string data_at(Word address) const;
  std::string cause_of_fall(Word last) const;
  std::optional<Mistake> check_halt(const Effect& event) const;
  std::optional<Mistake> check_poll(const Effect& event, Word address);

  const Scene* scene_;
  const LinkTracker* links_;
  bool strict_;
  bool astray_ = false;  ///< Nothing more is said until control is back in the code.
  Poll poll_;
  std::vector<Word> checked_ = std::vector<Word>(memory_words);
  /// The last instruction that stored to each word, or 0.
  std::vector<Word> stored_by_ = std::vector<Word>(memory_words);
};

}  // namespace lc3
