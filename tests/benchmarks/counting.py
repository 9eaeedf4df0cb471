"""Exact odds against icepool, each in a new process so that every cache is cold."""

import subprocess
import sys
import time
from statistics import median

import rulebook

TIMED = """
import hashlib, math, time, {library}
start = time.perf_counter()
weights = {expression}
seconds = time.perf_counter() - start
common = math.gcd(*weights.values())
reduced = sorted((total, ways // common) for total, ways in weights.items() if ways)
print(seconds, hashlib.sha256(repr(reduced).encode()).hexdigest())
"""
CASES = {
    "100d6": ("100 @ icepool.d(6)", 50),
    "100d20": ("100 @ icepool.d(20)", 50),
    "20d10kh10": ("icepool.d(10).highest(20, 10)", 10),
    "50d20kh25": ("icepool.d(20).highest(50, 25)", 10),
    "20d6!": ("20 @ icepool.d(6).explode(depth=9)", 10),
    "200d10cs>=8": ("200 @ icepool.d(10).map(lambda face: int(face >= 8))", 10),
    "50d20min5/2": ("(50 @ icepool.d(20).clip(5, None)) // 2", 10),
    "40d10ro1kh20": ("icepool.d(10).reroll([1], depth=1).highest(40, 20)", 5),
}


def cold(library, expression):
    command = [sys.executable, "-c", TIMED.format(library=library, expression=expression)]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(5)]
    return median(float(seconds) for seconds, _ in runs) * 1000, runs[0][1]


def against_icepool(*_):
    for formula, (expression, target) in CASES.items():
        ours, our_answer = cold("rulebook", f"rulebook.odds('{formula}').weights")
        theirs, their_answer = cold("icepool", expression)
        assert our_answer == their_answer
        result = f"{ours:.2f} ms against {theirs:.0f} ms: {theirs / ours:.0f}×"
        yield f"Odds of {formula} against icepool", result, f"{target}×", theirs / ours >= target


def refusals(*_):
    times = []
    texts = "d6+" * 10**6, "100000000d20", "d1001", "(" * 99, "1000d6kh500", "101d6!", "100d1000!"
    for text in texts:
        start = time.perf_counter()
        try:
            rulebook.odds(text)
        except rulebook.RulesError as error:
            str(error)
            times.append((time.perf_counter() - start) * 1000)
    assert len(times) == len(texts)
    yield "Slowest refusal of a limit, CPython", f"{max(times):.1f} ms", "50 ms", max(times) < 50
