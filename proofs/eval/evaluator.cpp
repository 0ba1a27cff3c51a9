#include "eval/evaluator.hpp"

#include <algorithm>

#include "eval/loop.hpp"

namespace quod::proofs {

using eval::Compiler;
using eval::Routine;

class Evaluator::Machine : public eval::Machine {
 public:
  Routine* routine(const std::vector<Var>& parameters, Routine::Body body) {
    return keep<Routine>(*this, parameters, true, std::move(body));
  }

  std::unordered_map<Term, Function> evaluated;
};

Evaluator::Evaluator(Budget& budget, Scrutiny scrutiny, const Qualified& qualified)
    : machine_(new Machine{{budget, scrutiny, qualified}}) {}

Evaluator::~Evaluator() = default;

Value Evaluator::evaluate(const Term& term, const Bindings& bindings) {
  std::vector<Value> arguments;
  for (const Var& variable : term->free) {
    const auto binding =
        std::find_if(bindings.rbegin(), bindings.rend(), [&](const auto& pair) { return pair.first == variable; });
    if (binding == bindings.rend()) throw Limit("`" + variable->name + "` has no one value to work with");
    arguments.push_back(binding->second);
  }
  Function& function = machine_->evaluated[term];
  if (!function) function = compile(term, term->free);
  return function(arguments);
}

Evaluator::Function Evaluator::compile(const Term& term, const std::vector<Var>& parameters) {
  Routine* routine = machine_->routine(parameters, [term](Compiler& compiler) { return compiler.value(term); });
  return [routine](std::span<const Value> arguments) { return routine->call(arguments); };
}

Evaluator::Walk Evaluator::compile(const Steps& steps, const std::vector<Term>& outputs,
                                   const std::vector<Var>& parameters) {
  auto* latest = machine_->keep<const Visitor*>();
  Routine* routine = machine_->routine(parameters, [steps, outputs, latest](Compiler& compiler) {
    // A visitor may start the same walk again, so each copy of the code takes its own visitor as it starts.
    auto* own = compiler.machine.keep<const Visitor*>();
    const eval::Operand chain = compile_loop(compiler, steps, {}, compiler.machine.keep<eval::Loop>(), [&] {
      return compiler.node(
          [own, parts = compiler.values(outputs), values = std::vector<Value>(outputs.size())]() mutable {
            for (std::size_t i = 0; i < parts.size(); ++i) values[i] = parts[i]();
            return (**own)(values);
          });
    });
    return compiler.node([own, latest, chain] {
      *own = *latest;
      return chain.test();
    });
  });
  return [routine, latest](std::span<const Value> arguments, const Visitor& visit) {
    *latest = &visit;
    return routine->call(arguments).truth();
  };
}

}  // namespace quod::proofs
