"""How long the page waits for a move and for a verdict, in each lesson.

    QUOD=build/quod PYTHONPATH=tests python3 tests/bench/page_latency.py

The targets are 50 ms for a move and 500 ms for a verdict. Each figure is a median, over HTTP.
"""
import statistics
import time

from quod_program import Json
from quod_server import Server, serving

MOVES = 10
VERDICTS = 3


def timed(server: Server, times: list[float], name: str, **question: object) -> Json:
    began = time.perf_counter()
    answer = server.ask(name, **question)
    times.append(1000 * (time.perf_counter() - began))
    assert "errors" not in answer, answer
    return answer


def move_milliseconds(server: Server, lesson: Json) -> float:
    question = {"lesson": lesson["name"], "puzzle": lesson["puzzle"], "watch": lesson["solution"]}
    position = server.ask("play", states=[lesson["example"]] if lesson["example"] else [], **question)
    states = [position["state"]]
    times: list[float] = []
    while position["moves"] and len(times) < MOVES:
        states.append(position["moves"][-1]["state"])
        position = timed(server, times, "play", states=states, **question)
    return statistics.median(times)


def verdict_milliseconds(server: Server, lesson: Json, answer: str, grade: str) -> float:
    times: list[float] = []
    for _ in range(VERDICTS):
        mark = timed(server, times, "answer", lesson=lesson["name"], answer=answer)
        assert mark["grade"] == grade, mark
    return statistics.median(times)


def main() -> None:
    print(f"{'lesson':<12}{'move':>8}{'correct':>10}{'wrong':>8}  (ms)")
    with serving() as server:
        for lesson in server.ask("course")["lessons"]:
            wrong = "0" if lesson["wants"] == "measure" else "true"
            print(f"{lesson['name']:<12}{move_milliseconds(server, lesson):>8.0f}"
                  f"{verdict_milliseconds(server, lesson, lesson['solution'], 'correct'):>10.0f}"
                  f"{verdict_milliseconds(server, lesson, wrong, 'wrong'):>8.0f}", flush=True)


if __name__ == "__main__":
    main()
