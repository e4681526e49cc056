#include "model/run/power_on.hpp"

#include <algorithm>
#include <vector>

#include "model/support/random.hpp"

namespace lc3 {
namespace {

constexpr std::uint32_t noise_stream = 18;

/// The vector tables stay empty, since a zero there is what makes the simulator serve a trap.
void add_noise(const Program& program, std::uint64_t seed, CpuState& cpu, Memory& memory) {
  Random random(seed, noise_stream);
  for (Word& value : cpu.r) {
    // A supervisor's stack pointer is set at reset.
    const auto noise = static_cast<Word>(random.next());
    if (value == 0) value = noise;
  }
  std::vector<bool> has_value(memory_words);
  for (const Image& image : program.images) {
    for (const Block& block : image.blocks)
      std::fill_n(has_value.begin() + block.origin, block.words.size(), true);
    for (const SourceSpan& span : image.spans) {
      if (span.kind == WordKind::buffer && !image.system)
        std::fill_n(has_value.begin() + span.address, span.size, false);
    }
  }
  for (Word address = system_space; address < device_page; ++address) {
    const auto noise = static_cast<Word>(random.next());
    if (!has_value[address]) memory[address] = noise;
  }
}

}  // namespace

CpuState power_on(const Program& program, const Config& config, Memory& memory) {
  CpuState cpu = initial_state(*config.pc, *config.edition);
  program.copy_to(memory);
  if (config.randomize) add_noise(program, config.timing.seed, cpu, memory);
  for (const auto& [to_register, place, value] : program.given)
    (to_register ? cpu.r.at(place) : memory[place]) = value;
  return cpu;
}

}  // namespace lc3
