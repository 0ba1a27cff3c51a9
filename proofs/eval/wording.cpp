#include "eval/wording.hpp"

#include <map>
#include <unordered_set>

namespace quod::proofs::eval {
namespace {

constexpr std::size_t longest_alias = 30;

class Replacements {
 public:
  Replacements(const Term& term, const Aliases& aliases) : whole_(term->span), aliases_(aliases) { collect(term); }

  [[nodiscard]] std::string text() const {
    const std::string& original = whole_.source->text;
    Source changed;
    std::uint32_t at = whole_.begin;
    for (const auto& [begin, variable] : places_) {
      changed.text += original.substr(at, begin - at) + aliases_.at(variable);
      at = begin + variable->name.size();
    }
    changed.text += original.substr(at, whole_.end - at);
    return Span{&changed, 0, static_cast<std::uint32_t>(changed.text.size())}.text();
  }

 private:
  void collect(const Term& term) {
    if (!term || !seen_.insert(term.get()).second) return;
    const Span& span = term->span;
    const bool is_inside = span.source == whole_.source && whole_.begin <= span.begin && span.end <= whole_.end;
    if (term->op == Op::Variable && is_inside && aliases_.contains(term->variable)) {
      const std::string_view written = std::string_view(span.source->text).substr(span.begin, span.end - span.begin);
      const std::size_t offset = written.find(term->variable->name);  // It may be in brackets.
      if (offset != std::string_view::npos) places_.emplace(span.begin + offset, term->variable);
    }
    for (const Step& step : term->steps) collect(step.term);
    for (const Term& argument : term->arguments) collect(argument);
  }

  Span whole_;
  const Aliases& aliases_;
  std::unordered_set<const Node*> seen_;
  std::map<std::uint32_t, Var> places_;
};

/// Whether its text can stand next to any operator without brackets.
bool is_tight(const Term& term, const std::string& text) {
  switch (term->op) {
    case Op::Variable:
    case Op::Field:
    case Op::Index:
    case Op::Call:
    case Op::Tuple:
    case Op::SetOf:
    case Op::SeqOf:
    case Op::Len: return true;
    default: return text.find_first_of(" +-*/%.|&<>=") == std::string::npos;
  }
}

}  // namespace

std::string worded(const Term& term, const Aliases& aliases) {
  if (term->span.source == nullptr) return "";
  return aliases.empty() ? term->span.text() : Replacements(term, aliases).text();
}

Aliases aliases_inside(const Term& call, const Aliases& outside) {
  Aliases inside;
  for (std::size_t i = 0; i < call->definition->written; ++i) {
    const Term& argument = call->arguments[i];
    const std::string text = worded(argument, outside);
    if (text.empty() || text.size() > longest_alias) continue;
    inside[call->definition->parameters[i]] = is_tight(argument, text) ? text : "(" + text + ")";
  }
  return inside;
}

}  // namespace quod::proofs::eval
