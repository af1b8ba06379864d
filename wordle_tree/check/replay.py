"""Check a tree by playing every answer through it.

The rules are written out again here, on purpose: a mistake in the code that built a tree cannot
also hide in the code that checks it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from wordle_tree.claims import plain
from wordle_tree.game.bundled import bundled_game_of
from wordle_tree.game.limits import MAX_GUESSES, check_positive
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import OBJECTIVES, ObjectiveName
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.game.vocabulary import offensive_words

_Moves = tuple[tuple[str, str], ...]
_NAMED_IN_A_PROBLEM = 20


@dataclass(frozen=True)
class Verdict:
    """What a replay found. The figures cover the answers that the tree solves.

    `problems` is empty exactly when the tree is valid. `failing` has every answer that is not
    solved, is solved too late or needs a forbidden guess. `misses` counts the answers that need
    more than the limit. `bundled_game` names the bundled game with the same lists, if any.

    In a safe game every legal word is played, and may be in `failing`. `lost` counts the words
    played that are not won within the limit, `deepest` is the most guesses that one needs, and
    `safe` says that the tree is valid and wins every legal word in time. `opening` holds
    the words that the tree plays whatever the feedback.

    A replay proves what a tree costs, not that none costs less: only a checked proof sets
    `proved_optimal`, and `proof_scope` to say whether that is for this opener, for this
    opening of several words, or for all. `proof_problems` says why a proof that was given does
    not show it. `won_within` is the weight of the answers won by guess `within`, which is the
    tree's own unless another was asked for.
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
    proof_scope: Literal["opener", "opening", "all"] | None = None
    proof_problems: tuple[str, ...] = ()
    opening: tuple[str, ...] = ()
    safe: bool = False
    lost: int = 0
    deepest: int = 0
    objective: ObjectiveName = "expected"
    within: int | None = None
    won_within: int | None = None

    def as_dict(self) -> dict[str, Any]:
        """What `verify --json` prints."""
        return plain(vars(self))


def verify_tree(tree: Tree, *, within: int | None = None) -> Verdict:
    """Replay every target under the rules of `tree.game`, and hold the claim to the outcome."""
    game, claim, weights = tree.game, tree.claim, tree.game.weight_by_answer()
    targets = game.guesses if game.safe else game.answers
    opening = claim.opening or (tree.root.guess,)
    check_positive("within", within)
    within = within or claim.within
    criterion, replay = (
        OBJECTIVES[claim.objective](claim.within).last(game.max_guesses),
        _Replay(game),
    )
    replay.visit(tree.root, list(targets), (), () if claim.scope == "all" else opening)
    if replay.without_path:
        replay.fail("the game is safe, but the tree has no path", sorted(replay.without_path))
    late = sorted(word for word, count in replay.counted.items() if count > game.max_guesses)
    if late and criterion.deepest == game.max_guesses:
        is_in_turn = any(replay.needed[word] <= game.max_guesses for word in late)
        cause = "to try each word that is not in the vocabulary, " * is_in_turn
        replay.fail(f"{cause}more than {game.max_guesses} guesses are needed", late)
    lost = len(late) + len(targets) - len(replay.needed)

    needed = {word: count for word, count in replay.needed.items() if word in weights}
    total = sum(needed.values())
    weighted_total = sum(weights[answer] * count for answer, count in needed.items())
    problems = replay.problems
    if len(needed) == len(game.answers):
        wins = [
            (weights.get(word, 0), replay.counted.get(word, MAX_GUESSES + 1)) for word in targets
        ]
        problems += _false_claims(claim, total, criterion.cost(wins, game.safe))
    won = sum(weights[answer] for answer, count in needed.items() if count <= (within or 0))
    return Verdict(
        valid=not problems,
        answers=len(game.answers),
        total=total,
        weighted_total=weighted_total,
        mean=weighted_total / max(1, sum(weights[answer] for answer in needed)),
        worst=max(needed.values(), default=0),
        misses=sum(word in weights for word in late),
        histogram=dict(sorted(Counter(needed.values()).items())),
        problems=tuple(problems),
        failing=tuple(sorted(replay.failing)),
        bundled_game=bundled_game_of(game.answers, game.guesses),
        opening=opening,
        safe=not problems and not lost and len(targets) == len(game.guesses),
        lost=lost,
        deepest=max(replay.needed.values(), default=0),
        objective=claim.objective,
        within=within,
        won_within=None if within is None else won,
    )


class _Replay:
    """Walks the tree once, handing each node the targets that reach it."""

    def __init__(self, game: Game) -> None:
        self.game, self.candidates_only = game, frozenset(game.candidates_only)
        self.respond = _pegs if game.feedback == "pegs" else _colours
        self.answers, self.allowed = frozenset(game.answers), frozenset(game.guesses)
        self.vocabulary = self.allowed if game.vocabulary is None else frozenset(game.vocabulary)
        self.needed: dict[str, int] = {}
        self.counted: dict[str, int] = {}  # The same, with last resorts tried in turn.
        self.problems: list[str] = []
        self.failing: set[str] = set()
        self.without_path: list[str] = []  # Those on missing branches that no answer reaches.

    def visit(self, node: Node, targets: list[str], moves: _Moves, fixed: tuple[str, ...]) -> None:
        """`fixed` is the rest of the opening, which ends at the first word that the mode bars."""
        guess = node.guess
        if fixed and not self.is_legal(fixed[0], moves):
            fixed = ()
        if fault := self.fault_in(guess, targets, moves, fixed):
            self.fail(f"{_place(moves)}, {masked(guess)} {fault}", targets)
        if len(guess) != self.game.length:
            return

        parts: dict[str, list[str]] = {}
        for target in targets:
            if target == guess:
                self.needed[target] = self.counted[target] = len(moves) + 1
            else:
                parts.setdefault(self.respond(guess, target), []).append(target)
        for tiles in sorted(parts.keys() | node.next.keys()):
            after = (*moves, (guess, tiles))
            if tiles not in parts:
                self.problems.append(f"no answer reaches the branch {_place(after)}")
            elif tiles in node.next and len(after) < MAX_GUESSES:
                self.visit(node.next[tiles], parts[tiles], after, fixed[1:])
            elif self.answers.isdisjoint(parts[tiles]):
                self.without_path += parts[tiles]
            else:
                self.fail(f"{_place(after)}, the next guess is missing", parts[tiles])
        if not fixed and self.is_last_resort(guess, targets):
            found = sorted((self.needed[word], word) for word in targets if word in self.needed)
            for turn, (count, word) in enumerate(found, len(moves) + 1):
                self.counted[word] = max(count, turn)

    def fault_in(
        self, guess: str, targets: list[str], moves: _Moves, fixed: tuple[str, ...]
    ) -> str | None:
        if guess not in self.allowed:
            return "is not an allowed guess"
        if not self.is_legal(guess, moves):
            return f"is illegal in {self.game.mode} mode"
        if fixed:
            return None if guess == fixed[0] else f"is played in place of the opening's {fixed[0]}"
        if guess in self.candidates_only and guess not in targets:
            return "may be played only where it may be the answer"
        if guess in self.vocabulary or self.is_last_resort(guess, targets):
            return None
        return "is not in the vocabulary"

    def is_last_resort(self, guess: str, targets: list[str]) -> bool:
        """Whether the guess fits, and no word of the vocabulary does."""
        return self.vocabulary.isdisjoint(targets) and guess in targets

    def is_legal(self, word: str, moves: _Moves) -> bool:
        if self.game.mode == "normal" or len(word) != self.game.length:
            return True
        if self.game.mode == "strict":
            return all(_colours(guess, word) == tiles for guess, tiles in moves)
        return all(_keeps_hints(word, *move) for move in moves)

    def fail(self, fault: str, targets: Sequence[str]) -> None:
        self.failing.update(targets)
        self.problems.append(f"{fault} for {name_words(targets)}")


def _pegs(guess: str, answer: str) -> str:
    """Each letter that the words have in common earns a peg, which is green if it is in place."""
    in_place = sum(played == held for played, held in zip(guess, answer, strict=True))
    in_common = sum(min(guess.count(letter), answer.count(letter)) for letter in set(guess))
    return ("G" * in_place).ljust(in_common, "Y").ljust(len(guess), "B")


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


def _keeps_hints(word: str, guess: str, tiles: str) -> bool:
    """Whether hard mode lets `word` be guessed after an earlier move."""
    letters = list(word)
    for earlier, tile, later in zip(guess, tiles, word, strict=True):
        if tile == "B":
            continue
        if earlier not in letters or (tile == "G" and later != earlier):
            return False
        letters.remove(earlier)
    return True


def _false_claims(claim: Claim, total: int, cost: int) -> Iterator[str]:
    """The `cost` is what the claim's objective minimises."""
    if claim.total is not None and claim.total != total:
        yield f"the result block claims a total of {claim.total:,}, but it is {total:,}"
    if claim.status == "infeasible":
        yield "the result block claims that no tree fits, but the file holds one"
    bound = claim.lower_bound
    if bound is not None and bound > cost:
        yield f"the result block claims a lower bound of {bound:,}, above the tree's own {cost:,}"
    elif claim.status == "optimal" and bound != cost:
        given = "no lower bound" if bound is None else f"a lower bound of only {bound:,}"
        yield f"the result block claims optimal, but gives {given} for the tree's {cost:,}"


def _place(moves: _Moves) -> str:
    played = " ".join(f"{masked(guess)} {tiles}" for guess, tiles in moves)
    return f"after {played}" if moves else "at the start"


def masked(word: str) -> str:
    """The word as a message names it: an offensive one by its first letter alone."""
    return word[0].ljust(len(word), "*") if word in offensive_words() else word


def name_words(words: Sequence[str]) -> str:
    """The first few words that are not offensive, and how many more there are."""
    named = [word for word in words if word not in offensive_words()][:_NAMED_IN_A_PROBLEM]
    named = named or [masked(words[0])]
    others = len(words) - len(named)
    return ", ".join(named) + f" and {others:,} more" * (others > 0)
