"""Finds the rules in the library's kernels and in a theory, and the small changes that can be made to each."""
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KERNELS = ROOT / "lib/include/quod/kernels.hpp"

TOKEN = re.compile(r'"[^"]*"|#.*|library\.\w+|\w+|[=!<>:]=|&&|\|\||<<|\+\+|\*\*|//|->|\.\.|\S')
KERNEL = re.compile(r"constexpr auto (\w+)\([^)]*\) \{\n  (return ([^;]*);)")
ITEM = re.compile(r"^ *(def|type|puzzle|var|start|move|theorem|fallacy|conjecture|show)\b ?(\w*)", re.MULTILINE)

SHARED_SWAPS = {"==": "!=", "!=": "==", "<": "<=", "<=": "<", "+": "-", "-": "+", "*": "+"}
KERNEL_SWAPS = SHARED_SWAPS | {"&&": "||", "||": "&&", "^": "|", "|": "&", "<<": ">>", "%": "/", "/": "%", "!": "!!"}
THEORY_SWAPS = SHARED_SWAPS | {
    "and": "or", "or": "and", "not": "not not", "iff": "implies", "forall": "exists", "exists": "forall", "|": "&",
    "&": "|", "xor": "max", "min": "max", "abs": "-", "//": "*", "%": "*", "**": "*", "distinct": "not distinct",
}


@dataclass(frozen=True)
class Mutant:
    name: str
    rule: str
    start: int
    end: int
    replacement: str

    def applied_to(self, text: str, start: int = 0, end: int | None = None) -> str:
        return text[start:self.start] + self.replacement + text[self.end:end]


def mutants_in(text: str, start: int, end: int, swaps: dict[str, str], file: str, rule: str) -> list[Mutant]:
    """Every change of one token. A name says which occurrence of the token in the rule it is."""
    found: list[Mutant] = []
    seen: list[str] = []
    for token in TOKEN.finditer(text, start, end):
        old = token.group()
        seen.append(old)
        if new := str(int(old) + 1) if old.isdigit() else swaps.get(old):
            found.append(Mutant(f"{file} {rule}: `{old}` {seen.count(old)} becomes `{new}`", rule, *token.span(), new))
    return found


def kernel_mutants() -> list[Mutant]:
    text = KERNELS.read_text()
    return [mutant for kernel in KERNEL.finditer(text)
            for mutant in mutants_in(text, *kernel.span(3), KERNEL_SWAPS, "kernels", kernel[1])]


def with_every_kernel_mutant(mutants: list[Mutant]) -> str:
    text = KERNELS.read_text()

    def guarded(kernel: re.Match[str]) -> str:
        returns = [f"if (mutant() == {number}) return decltype({kernel[3]})({each.applied_to(text, *kernel.span(3))});"
                   for number, each in enumerate(mutants) if each.rule == kernel[1]]
        return kernel[0].replace(kernel[2], "\n".join([*returns, kernel[2]]))

    chooser = '#include <cstdlib>\ninline int mutant() { return std::atoi(std::getenv("MUTANT")); }\n'
    return chooser + KERNEL.sub(guarded, text)


@dataclass(frozen=True)
class Item:
    keyword: str
    name: str
    body: int
    end: int
    uses: frozenset[str]


class Theory:
    """A shipped theory, in which each item begins a line and those of a puzzle are indented."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text()
        self.items: list[Item] = []
        self.swaps = dict(THEORY_SWAPS)
        heads = list(ITEM.finditer(self.text))
        puzzle = ""
        for head, end in zip(heads, [*(later.start() for later in heads[1:]), len(self.text)]):
            keyword, name, is_inner = head[1], head[2], head[0].startswith(" ")
            puzzle = name if keyword == "puzzle" else puzzle if is_inner else ""
            body = head.end(1) if keyword == "start" else head.end()
            words = TOKEN.findall(self.text, body, end)
            if keyword == "type" and "|" in words:
                constants = [word for word in words if word.isidentifier()]
                self.swaps |= zip(constants, constants[1:] + constants[:1])
            if is_inner and keyword != "def":
                name = f"{puzzle}.{'start' if keyword == 'start' else name}"
            if keyword in ("start", "move", "var"):
                self.items.append(Item("puzzle", puzzle, body, end, frozenset([name])))
            self.items.append(Item(keyword, name, body, end, frozenset([*words, puzzle])))

    def mutants(self) -> list[Mutant]:
        rules = [item for item in self.items if item.keyword in ("def", "start", "move")]
        return [mutant for rule in rules
                for mutant in mutants_in(self.text, rule.body, rule.end, self.swaps, self.path.stem, rule.name)]

    def claims_that_use(self, rules: set[str]) -> set[str]:
        """Directly or not. It may name too many, which costs only time."""
        users = [item for item in self.items if item.uses & rules]
        wider = rules | {item.name for item in users}
        if wider != rules:
            return self.claims_that_use(wider)
        return {item.name for item in users if item.keyword in ("theorem", "fallacy")}
