#include "eval/site.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/print.hpp"

namespace quod::proofs::eval {
namespace {

constexpr std::size_t most_facts = 12;
constexpr std::size_t longest_excerpt = 100;
constexpr const char* let_hint =
    "a `where` guards the body, but not the binder's own clauses: name this value with a `let` in the body";

std::string message(const std::string& what, const std::vector<std::string>& facts, const std::string& hint) {
  std::string text = what;
  for (const std::string& fact : facts) text += (&fact == facts.data() ? " when " : ", ") + fact;
  if (text.ends_with(',')) text.pop_back();  // It was there to set off the facts.
  return hint.empty() ? text : text + "; " + hint;
}

void add_fact(std::vector<std::string>& facts, const std::string& fact) {
  if (facts.size() < most_facts && std::ranges::find(facts, fact) == facts.end()) facts.push_back(fact);
}

/// Causes come before what is worked out from them.
void add_values(const Site& site, const std::vector<const Binding*>& bindings, std::unordered_set<const Binding*>& seen,
                std::vector<std::string>& facts) {
  for (const Binding* binding : bindings) {
    if (!seen.insert(binding).second) continue;
    add_values(site, binding->sources, seen, facts);
    const Variable& variable = *binding->variable;
    const Value& value = binding->place.read();
    if (binding->shown && !variable.name.empty() && value.deferred() == nullptr) {
      add_fact(facts, variable.name + " = " + site.show(value, variable.type));
    }
  }
}

std::vector<std::string> values_at(const Site& site) {
  std::unordered_set<const Binding*> seen;
  std::vector<std::string> facts;
  add_values(site, site.uses, seen, facts);
  return facts;
}

}  // namespace

Failure::Failure(const std::string& what, const std::vector<std::string>& facts, const std::string& hint,
                 const Span& where)
    : Undefined(message(what, facts, hint), where), what_happened(what), facts(facts), hint(hint) {}

std::string quoted(const Term& term, const std::string& otherwise) {
  const std::string text = term->span.source != nullptr ? term->span.text() : "";
  return text.empty() || text.size() > longest_excerpt ? otherwise : "`" + text + "`";
}

void Site::fail(const std::string& what, std::initializer_list<Argument> arguments, const std::string& hint) const {
  report(quoted(term, "this") + " " + what, arguments, hint);
}

void Site::report(const std::string& sentence, std::initializer_list<Argument> arguments,
                  const std::string& hint) const {
  std::vector<std::string> facts = values_at(*this);
  for (const auto& [index, value] : arguments) {
    const std::string shown = show(value, term->arguments[index]->type);
    if (text(index) != shown && text(index) != "...") add_fact(facts, text(index) + " = " + shown);
  }
  throw Failure(sentence, facts, before_its_guard ? let_hint : hint, term->span);
}

void Site::pass_on(const Failure& failure) const {
  std::vector<std::string> facts = values_at(*this);
  for (const std::string& fact : failure.facts) add_fact(facts, fact);
  throw Failure(failure.what_happened, facts, before_its_guard ? let_hint : failure.hint, failure.span);
}

std::string Site::text(std::size_t argument) const {
  const std::string text = quoted(term->arguments[argument], "`...`");
  return text.substr(1, text.size() - 2);
}

std::string Site::show(const Value& value, const Type& type) const {
  constexpr std::size_t light = 40;
  const bool in_full = value.weight() <= (value.is_list() ? light : 4);
  return in_full ? print(value, type, machine->qualified) : brief(value, type, machine->qualified);
}

}  // namespace quod::proofs::eval
