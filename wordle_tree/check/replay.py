"""Check a tree by playing every answer through it.

The rules are written out again here, on purpose: a mistake in the code that built a tree cannot
also hide in the code that checks it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from wordle_tree.game.bundled import bundled_game_of
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.tree.model import Claim, Node, Tree

_Moves = tuple[tuple[str, str], ...]
_NAMED_IN_A_PROBLEM = 20


@dataclass(frozen=True)
class Verdict:
    """What a replay found. The figures cover the answers that the tree solves.

    `problems` is empty exactly when the tree is valid. `failing` has every answer that is not
    solved, is solved too late or needs a forbidden guess. `misses` counts the answers that need
    more than the limit. `bundled_game` names the bundled game with the same lists, if any.

    A replay proves what a tree costs, not that none costs less: only a checked proof sets
    `proved_optimal`, and `proof_scope` to say whether that is for this opener or for all.
    `proof_problems` says why a proof that was given does not show it.
    """

    valid: bool
    answers: int
    total: int
    weighted_total: int
    mean: float
    worst: int
    misses: int
    histogram: dict[int, int]
    problems: tuple[str, ...]
    failing: tuple[str, ...]
    bundled_game: str | None
    proved_optimal: bool = False
    proof_scope: Literal["opener", "all"] | None = None
    proof_problems: tuple[str, ...] = ()


def verify_tree(tree: Tree) -> Verdict:
    """Replay every answer under the rules of `tree.game`, and hold the claim to the outcome."""
    game = tree.game
    replay = _Replay(game)
    replay.visit(tree.root, list(game.answers), ())
    needed = replay.needed
    late = sorted(answer for answer, count in needed.items() if count > game.max_guesses)
    if late and tree.claim.objective != "misses":
        replay.fail(f"more than {game.max_guesses} guesses are needed", late)

    weights = game.weight_by_answer()
    total = sum(needed.values())
    weighted_total = sum(weights[answer] * count for answer, count in needed.items())
    problems = replay.problems
    if len(needed) == len(game.answers):
        missed_weight = sum(weights[answer] for answer in late)
        problems += _false_claims(tree.claim, total, weighted_total, missed_weight)
    return Verdict(
        valid=not problems,
        answers=len(game.answers),
        total=total,
        weighted_total=weighted_total,
        mean=weighted_total / max(1, sum(weights[answer] for answer in needed)),
        worst=max(needed.values(), default=0),
        misses=len(late),
        histogram=dict(sorted(Counter(needed.values()).items())),
        problems=tuple(problems),
        failing=tuple(sorted(replay.failing)),
        bundled_game=bundled_game_of(game.answers, game.guesses),
    )


class _Replay:
    """Walks the tree once, handing each node the answers that reach it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.allowed = frozenset(game.guesses)
        self.needed: dict[str, int] = {}
        self.problems: list[str] = []
        self.failing: set[str] = set()

    def visit(self, node: Node, answers: list[str], moves: _Moves) -> None:
        guess = node.guess
        if guess not in self.allowed:
            self.fail(f"{_place(moves)}, {guess} is not an allowed guess", answers)
        elif not all(_permits(self.game.mode, move, guess) for move in moves):
            self.fail(f"{_place(moves)}, {guess} is illegal in {self.game.mode} mode", answers)
        if len(guess) != self.game.length:
            return

        parts: dict[str, list[str]] = {}
        for answer in answers:
            if answer == guess:
                self.needed[answer] = len(moves) + 1
            else:
                parts.setdefault(_colours(guess, answer), []).append(answer)
        for tiles in sorted(parts.keys() | node.next.keys()):
            after = (*moves, (guess, tiles))
            if tiles not in parts:
                self.problems.append(f"no answer reaches the branch {_place(after)}")
            elif tiles not in node.next or len(after) >= MAX_GUESSES:
                self.fail(f"{_place(after)}, the next guess is missing", parts[tiles])
            else:
                self.visit(node.next[tiles], parts[tiles], after)

    def fail(self, fault: str, answers: Sequence[str]) -> None:
        self.failing.update(answers)
        named = ", ".join(answers[:_NAMED_IN_A_PROBLEM])
        others = len(answers) - _NAMED_IN_A_PROBLEM
        self.problems.append(f"{fault} for {named}" + (f" and {others:,} more" * (others > 0)))


def _colours(guess: str, answer: str) -> str:
    """A tile that is not green is yellow if the answer's spare copies outnumber earlier uses."""
    open_places = [place for place in range(len(guess)) if guess[place] != answer[place]]
    spare = [answer[place] for place in open_places]
    used = [guess[place] for place in open_places]
    tiles = ["G"] * len(guess)
    for rank, place in enumerate(open_places):
        letter = guess[place]
        tiles[place] = "Y" if used[:rank].count(letter) < spare.count(letter) else "B"
    return "".join(tiles)


def _permits(mode: str, move: tuple[str, str], word: str) -> bool:
    """Whether an earlier move lets `word` be guessed."""
    guess, tiles = move
    if mode == "normal":
        return True
    if mode == "strict":
        return _colours(guess, word) == tiles
    letters = list(word)
    for earlier, tile, later in zip(guess, tiles, word, strict=True):
        if tile == "B":
            continue
        if earlier not in letters or (tile == "G" and later != earlier):
            return False
        letters.remove(earlier)
    return True


def _false_claims(
    claim: Claim, total: int, weighted_total: int, missed_weight: int
) -> Iterator[str]:
    if claim.total is not None and claim.total != total:
        yield f"the result block claims a total of {claim.total:,}, but it is {total:,}"
    if claim.status == "infeasible":
        yield "the result block claims that no tree fits, but the file holds one"
    cost = missed_weight if claim.objective == "misses" else weighted_total
    bound = claim.lower_bound
    if bound is not None and bound > cost:
        yield f"the result block claims a lower bound of {bound:,}, above the tree's own {cost:,}"
    elif claim.status == "optimal" and bound != cost:
        given = "no lower bound" if bound is None else f"a lower bound of only {bound:,}"
        yield f"the result block claims optimal, but gives {given} for the tree's {cost:,}"


def _place(moves: _Moves) -> str:
    return "after " + " ".join(" ".join(move) for move in moves) if moves else "at the start"
