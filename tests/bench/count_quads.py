#!/usr/bin/env python3
"""Counts the deck's quads from the worded rule, as count_quads in evaluator_bench.cpp does, and prints the CPU time."""

import time
from itertools import combinations, product

Card = tuple[int, ...]


def distinct(w: object, x: object, y: object, z: object) -> bool:
    return len({w, x, y, z}) == 4


def paired(w: int, x: int, y: int, z: int) -> bool:
    return (w == x and y == z) or (w == y and x == z) or (w == z and x == y)


def fits(w: int, x: int, y: int, z: int) -> bool:
    return paired(w, x, y, z) or distinct(w, x, y, z)


def quad(a: Card, b: Card, c: Card, d: Card) -> bool:
    return (
        distinct(a, b, c, d)
        and fits(a[0], b[0], c[0], d[0])
        and fits(a[1], b[1], c[1], d[1])
        and fits(a[2], b[2], c[2], d[2])
    )


def nested_loops(deck: list[Card]) -> int:
    """The binder as written, with each comparison made as early as it can be."""
    return sum(1 for a in deck for b in deck if a < b for c in deck if b < c for d in deck
               if c < d and quad(a, b, c, d))


def by_combinations(deck: list[Card]) -> int:
    """The same, with the choosing left to C."""
    return sum(1 for a, b, c, d in combinations(deck, 4) if quad(a, b, c, d))


def main() -> None:
    deck: list[Card] = list(product(range(4), repeat=3))
    for count in (nested_loops, by_combinations):
        start = time.process_time()
        quads = count(deck)
        print(f"{count.__name__}: {quads} quads in {1000 * (time.process_time() - start):.0f} ms")


if __name__ == "__main__":
    main()
