// The C side of lc3_dpi.sv, which documents each function and is the installed interface. Only
// types that DPI-C passes by value appear, so no simulator's svdpi.h is needed.
#pragma once

namespace lc3::dpi {

// The numbers are those of lc3_dpi.sv, and never change.
inline constexpr int failed = -1;
enum class State : int { r0, r7 = 7, pc, psr, saved_sp, halted };
enum class Field : int {
  kind = 16,
  vector,
  pc,
  word,
  next_pc,
  psr,
  writes,
  write_register,
  write_value,
  accesses,
  access_is_write,
  access_address,
  access_value,
};

}  // namespace lc3::dpi

extern "C" {

void* lc3_open(const char* files, int edition, int pc) noexcept;
void lc3_close(void* model) noexcept;
const char* lc3_message() noexcept;

int lc3_read(void* model, unsigned short address) noexcept;
int lc3_write(void* model, unsigned short address, unsigned short value) noexcept;
int lc3_get(void* model, lc3::dpi::State state) noexcept;
int lc3_set(void* model, lc3::dpi::State state, unsigned short value) noexcept;

int lc3_replay(void* model, unsigned short address, unsigned short value) noexcept;
int lc3_step(void* model) noexcept;
int lc3_interrupt(void* model, int vector, int level) noexcept;
int lc3_event(void* model, lc3::dpi::Field field, int index) noexcept;

const char* lc3_disassemble(unsigned short pc, unsigned short word) noexcept;
}
