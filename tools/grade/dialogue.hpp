#pragma once

#include <span>
#include <string>

#include "model/devices/console.hpp"
#include "tools/grade/test_file.hpp"

namespace lc3::grade {

/// Gives each reply once the program has printed what comes before it.
class Dialogue final : public Console {
 public:
  static constexpr std::size_t max_output = 1 << 18;

  Dialogue(std::span<const Exchange> exchanges, bool ignore_spacing)
      : rest_(exchanges), ignore_spacing_(ignore_spacing) {}

  Key take_key(Need need) override;
  void print(std::string_view bytes) override;

  /// The first text that is expected and has not come; null if all have.
  const std::string* awaited();
  const std::string& output() const { return output_; }
  bool flooded() const { return output_.size() > max_output; }
  /// `text` as it is compared.
  std::string plain(std::string_view text) const;

 private:
  std::span<const Exchange> rest_;
  bool ignore_spacing_;
  std::string output_;
  std::string unmatched_;  ///< The plain output since the last text that was expected.
  std::size_t searched_ = 0;
  std::string keys_;
  std::size_t taken_ = 0;
};

}  // namespace lc3::grade
