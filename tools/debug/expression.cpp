#include "tools/debug/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "model/support/errors.hpp"
#include "model/support/nearest.hpp"
#include "model/support/number.hpp"
#include "model/support/text.hpp"

namespace lc3 {
namespace {

using Type = Expression::Type;
using Value = std::int64_t;

constexpr unsigned max_terms = 200;

struct Operator {
  std::string_view text;
  unsigned rank;
  Value (*apply)(Value, Value);
  bool compares = false;
};

Value wrapping_sum(Value a, Value b) {
  return static_cast<Value>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

/// The longer spelling comes first. Unlike in C, bits are combined before they are compared.
constexpr std::array operators{
    Operator{"||", 1, [](Value a, Value b) { return Value{a != 0 || b != 0}; }, true},
    Operator{"&&", 2, [](Value a, Value b) { return Value{a != 0 && b != 0}; }, true},
    Operator{"==", 3, [](Value a, Value b) { return Value{a == b}; }, true},
    Operator{"!=", 3, [](Value a, Value b) { return Value{a != b}; }, true},
    Operator{"<=", 3, [](Value a, Value b) { return Value{a <= b}; }, true},
    Operator{">=", 3, [](Value a, Value b) { return Value{a >= b}; }, true},
    Operator{"<", 3, [](Value a, Value b) { return Value{a < b}; }, true},
    Operator{">", 3, [](Value a, Value b) { return Value{a > b}; }, true},
    Operator{"|", 4, [](Value a, Value b) { return a | b; }},
    Operator{"&", 5, [](Value a, Value b) { return a & b; }},
    Operator{"+", 6, wrapping_sum},
    Operator{"-", 6, [](Value a, Value b) { return wrapping_sum(wrapping_sum(a, ~b), 1); }},
};

Value as(Type type, Value value) {
  if (type == Type::count) return value;
  return type == Type::address ? Value{static_cast<Word>(value)}
                               : Value{static_cast<std::int16_t>(value)};
}

Expression constant(Value value, Type type) {
  return {[value](const Timeline& /*run*/) { return value; }, type, {}, {}, type == Type::word};
}

Expression stored_at(const std::function<Storage(const Timeline&)>& storage,
                     Type type = Type::word) {
  const auto value = [storage, type](const Timeline& run) {
    const auto [kind, index] = storage(run);
    if (kind == Storage::Kind::memory) return as(type, run.peek(index));
    const CpuState cpu = run.cpu();
    return as(type, kind == Storage::Kind::reg  ? cpu.r.at(index)
                    : kind == Storage::Kind::pc ? cpu.pc
                                                : cpu.psr);
  };
  return {value, type, storage};
}

Expression word_at(const Expression& address) {
  return stored_at(
      [address](const Timeline& run) { return Storage{Storage::Kind::memory, address.word(run)}; });
}

std::optional<Expression> built_in(const std::string& name) {
  const auto fixed = [](Storage storage, Type type) {
    return stored_at([storage](const Timeline& /*run*/) { return storage; }, type);
  };
  if (name.size() == 2 && name[0] == 'R' && name[1] >= '0' && name[1] <= '7') {
    return fixed({Storage::Kind::reg, static_cast<Word>(name[1] - '0')}, Type::word);
  }
  if (name == "PC") return fixed({Storage::Kind::pc}, Type::address);
  if (name == "PSR") return fixed({Storage::Kind::psr}, Type::word);
  if (name == "NZP" || name == "CC")
    return Expression{[](const Timeline& run) { return Value{run.cpu().psr & psr_nzp}; }};
  if (name == "SP") return fixed({Storage::Kind::reg, 6}, Type::word);
  if (name == "CYCLE")
    return Expression{[](const Timeline& run) { return static_cast<Value>(run.cycle()); },
                      Type::count};
  if (name == "INSTRUCTIONS") {
    return Expression{[](const Timeline& run) { return static_cast<Value>(run.instructions()); },
                      Type::count};
  }
  return std::nullopt;
}

void refuse_address_for_value(const Expression& a, const Expression& b) {
  const std::string& label = a.literal ? b.label : a.label;
  if (!label.empty() && (a.literal || b.literal)) {
    throw UsageError(fmt::format("{0} is an address; write *{0} for the word there", label));
  }
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const SourceMap& names) : rest_(text), names_(&names) {}

  Expression whole() {
    Expression result = binary(0);
    if (take("=")) throw UsageError("write == to compare, or use set to change a value");
    if (!rest_.empty()) throw UsageError(fmt::format("'{}' cannot follow there", rest_));
    return result;
  }

 private:
  bool sees(std::string_view text) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return rest_.starts_with(text);
  }
  bool take(std::string_view text) {
    if (!sees(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  Expression binary(unsigned above) {
    Expression left = unary();
    for (;;) {
      const auto* const op =
          std::ranges::find_if(operators, [this](const Operator& each) { return sees(each.text); });
      if (op == operators.end() || op->rank <= above) return left;
      take(op->text);
      const Expression right = binary(op->rank);
      if (op->compares) refuse_address_for_value(left, right);
      const Type both = std::max(left.type, right.type);
      left = {[a = left.value, b = right.value, op, both](const Timeline& run) {
                return as(both, op->apply(as(both, a(run)), as(both, b(run))));
              },
              op->compares ? Type::word : both};
    }
  }

  Expression unary() {
    if (++terms_ > max_terms)
      throw UsageError(fmt::format("an expression has at most {} terms", max_terms));
    if (take("*")) return word_at(unary());
    if (take("(")) return closed(")");
    if (take("[")) return word_at(closed("]"));
    for (const char sign : {'-', '~', '!'}) {
      if (!take({&sign, 1})) continue;
      const Expression inner = unary();
      return {[inner, sign](const Timeline& run) {
                const Value value = inner.value(run);
                return as(inner.type, sign == '!' ? Value{value == 0}
                                                  : wrapping_sum(~value, sign == '-' ? 1 : 0));
              },
              inner.type};
    }
    if (rest_.size() >= 3 && rest_[0] == '\'' && rest_[2] == '\'') {
      return constant(static_cast<unsigned char>(std::exchange(rest_, rest_.substr(3))[1]),
                      Type::word);
    }
    return term();
  }

  Expression closed(std::string_view bracket) {
    Expression inner = binary(0);
    if (!take(bracket)) throw UsageError(fmt::format("a {} is missing", bracket));
    return inner;
  }

  /// A label hides a built-in name, but not after a `$`.
  Expression term() {
    const bool dollar = take("$");
    const std::size_t sign = rest_.starts_with("#-") ? 2 : 0;
    const std::string_view text = rest_.substr(0, rest_.find_first_of(" \t+-*&|<>=!~()[]", sign));
    rest_.remove_prefix(text.size());
    if (text.empty()) throw UsageError("a register, label or number is missing");
    if (const auto address = names_->find_label(text); address && !dollar) {
      Expression label = constant(*address, Type::address);
      label.label = text;
      return label;
    }
    if (const auto known = built_in(to_upper(text))) return *known;
    if (const auto number = parse_number(text)) {
      const bool fits = number->value >= INT16_MIN && number->value <= UINT16_MAX;
      const bool plain = number->radix == 10 && number->value <= INT16_MAX;
      return constant(number->value, !fits ? Type::count : plain ? Type::word : Type::address);
    }
    std::vector<std::string> known = names_->labels();
    known.insert(known.end(), {"pc", "psr", "cycle", "instructions"});
    throw UsageError(fmt::format("no label or register '{}'{}", text, did_you_mean(text, known)));
  }

  std::string_view rest_;
  const SourceMap* names_;
  unsigned terms_ = 0;
};

}  // namespace

Expression parse_expression(std::string_view text, const SourceMap& names) {
  return ExpressionParser(text, names).whole();
}

Expression as_storage(const Expression& expression) {
  if (expression.storage) return expression;
  if (expression.type != Type::address)
    throw UsageError("expected a register, a label, an address such as x3000, or *ADDRESS");
  return word_at(expression);
}

std::string hex_and_decimal(Word word) {
  return fmt::format("x{:04X} ({})", word, static_cast<std::int16_t>(word));
}

}  // namespace lc3
