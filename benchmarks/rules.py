"""Measure what each pruning rule is worth, by switching it off.

    python benchmarks/rules.py [RULE ...]

Each cell is how many times as long a build takes without the rule, in CPU time on one thread. A
build is stopped at three times its usual time, and a cell is empty if the rule never acts there.
Exits with 1 if a finished build has another cost.
"""

import argparse
import sys
import time
from dataclasses import dataclass

from measure import describe_machine, figure, print_head, print_row

from wordle_tree import Game, Solver, load_game
from wordle_tree.search.engine import Engine
from wordle_tree.search.kernels.core import state

RULES = {name[4:].lower(): bit for name, bit in vars(state).items() if name.startswith("USE_")}
STOP_AT = 3


@dataclass(frozen=True)
class Work:
    game: Game
    opening: tuple[str, ...] = ()
    objective: str = "expected"

    def run(self, rules: int, time_limit: float | None = None) -> tuple[float, int | None, int]:
        """The seconds taken, the least cost if proved, and the bits of the rules that acted."""
        solver = Solver(self.game, threads=1)
        solver._engines = [engine := Engine(self.game, rules=rules)]
        started = time.process_time()
        result = solver.start.tree(*self.opening, objective=self.objective, time_limit=time_limit)
        cost = result.lower_bound if result.status == "optimal" else None
        acted = {at for worker in engine.workers for at, count in enumerate(worker.fired) if count}
        return time.process_time() - started, cost, sum(1 << at for at in acted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", default=RULES, help=f"any of {', '.join(RULES)}")
    every_word = load_game("original", answers=load_game("original").guesses, vocabulary="all")
    works = {
        "Best opener": Work(load_game("original")),
        "Hard, best opener": Work(load_game("original", mode="hard")),
        "Hard CRANE": Work(load_game(mode="hard"), ("crane",), "misses"),
        "Safe SPRAT": Work(load_game(safe=True, vocabulary="familiar"), ("sprat",)),
        "LANTS": Work(every_word, ("lants",)),
        "Mastermind": Work(load_game("mastermind")),
    }
    names, is_right = parser.parse_args().rules, True
    Work(load_game("original"), ("salet",)).run(state.ALL_RULES)  # Compiles, if need be.
    usual = [min(work.run(state.ALL_RULES) for _ in range(2)) for work in works.values()]
    print(describe_machine(), end="\n\n")
    print_head("Rule", *works)
    print_row("Seconds with every rule", *(figure(seconds) for seconds, *_ in usual))
    for name in names:
        cells = []
        for work, (seconds, cost, acted) in zip(works.values(), usual, strict=True):
            if not acted & RULES[name]:
                cells.append("")
                continue
            taken, found, _ = work.run(state.ALL_RULES ^ RULES[name], STOP_AT * seconds)
            cells.append(f"over {STOP_AT}" if found is None else f"{taken / seconds:.2f}")
            is_right &= found in (None, cost)
        print_row(name, *cells)
    sys.exit(not is_right)


if __name__ == "__main__":
    main()
