#include "model/fast/host.hpp"

#ifdef LC3_ASMJIT
#include <asmjit/core.h>
#endif

namespace lc3 {

std::unique_ptr<Emitter> make_host_emitter() {
#if defined(LC3_ASMJIT) && defined(__x86_64__)
  return make_x86_emitter();
#elif defined(LC3_ASMJIT) && defined(__aarch64__)
  return make_arm_emitter();
#else
  return nullptr;
#endif
}

std::unique_ptr<CodeMemory> map_code_memory([[maybe_unused]] std::size_t bytes) {
#ifdef LC3_ASMJIT
  namespace pages = asmjit::VirtMem;
  struct Mapped final : CodeMemory {
    ~Mapped() override {
      if (writable != nullptr) pages::releaseDualMapping(&views, size);
    }
    pages::DualMapping views{};
    std::size_t size = 0;
  };
  auto memory = std::make_unique<Mapped>();
  // asmjit takes write access from one view, and execute access from the other.
  if (pages::allocDualMapping(&memory->views, bytes, pages::MemoryFlags::kAccessRWX) ==
      asmjit::kErrorOk) {
    memory->size = bytes;
    memory->writable = static_cast<std::uint8_t*>(memory->views.rw);
    memory->executable = static_cast<std::uint8_t*>(memory->views.rx);
    return memory;
  }
#endif
  return nullptr;
}

}  // namespace lc3
