// What the emitters share: asmjit's buffer, labels, listing and errors.
#pragma once

#include <stdexcept>

#include "model/fast/emitter.hpp"
#include "model/fast/host/asmjit_names.hpp"

namespace lc3 {

template <class Assembler, asmjit::Arch architecture>
class AsmjitEmitter : public Emitter, private asmjit::ErrorHandler {
 public:
  void begin(bool listed) override {
    code_.reset();
    code_.init(asmjit::Environment(architecture));
    code_.LC3_SPELT(setErrorHandler, set_error_handler)(this);
    logger_.clear();
    logger_.LC3_SPELT(setIndentation, set_indentation)(asmjit::FormatIndentationGroup::kCode, 8);
    if (listed) code_.LC3_SPELT(setLogger, set_logger)(&logger_);
    code_.attach(&out);
  }

  std::span<const std::uint8_t> finish() override {
    if (!error_.empty()) throw std::logic_error("asmjit: " + error_);
    const asmjit::CodeBuffer& buffer = code_.LC3_SPELT(textSection, text_section)()->buffer();
    return {buffer.data(), buffer.size()};
  }

  std::string listing() const override { return logger_.data(); }
  void comment(const std::string& text) override { out.comment(text.c_str()); }
  CodeLabel label() override { return {out.LC3_SPELT(newLabel, new_label)().id()}; }
  void bind(CodeLabel label) override { out.bind(asmjit::Label(label.id)); }
  std::size_t offset() const override { return out.offset(); }

 private:
  void LC3_SPELT(handleError, handle_error)(asmjit::Error /*code*/, const char* message,
                                            asmjit::BaseEmitter* /*origin*/) override {
    error_ = message;
  }

  asmjit::StringLogger logger_;
  asmjit::CodeHolder code_;
  std::string error_;

 protected:
  Assembler out;
};

}  // namespace lc3
