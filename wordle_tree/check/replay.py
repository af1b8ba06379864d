"""Check a tree by playing every answer through it.

The rules are written out again here, on purpose: a mistake in the code that built a tree cannot
also hide in the code that checks it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from wordle_tree.game.aims import objective_of
from wordle_tree.game.bundled import bundled_game_of
from wordle_tree.game.chart import rule_for
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.objectives import Aimed, Figures, Objective, ObjectiveLike, ObjectiveName
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Claim, Node, Score, Tree
from wordle_tree.game.words import masked, name_some

_Moves = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Verdict(Score, Aimed):
    """What a replay found. The figures cover the answers that the tree solves.

    A tree is `valid` if it wins every answer within the limit, keeps to the rules and claims
    nothing false. Otherwise `problems` says what is wrong, and `failing` has every word that is
    not solved, is solved too late or needs a forbidden guess. `lost_words` has the words that are
    not won within the limit, and `lost` counts them. `misses` counts the answers that are solved
    too late, and `deepest` is the most guesses that any word needs.

    In a safe game every legal word is played, not only the answers. `safe` says that the tree is
    valid and wins every legal word. `opening` holds the words that the tree plays whatever the
    feedback, and `bundled_game` names the bundled game with the same lists, if there is one.
    `won_within` is the weight of the answers won by guess `within`, which is the tree's own
    number unless another was asked for.

    A replay shows what a tree costs, but not that no tree costs less. Only a checked proof sets
    `proved_optimal`, and `proof_scope` then says whether that holds for this opener, for this
    opening of several words, or for all openers. If a proof was given and falls short,
    `proof_problems` says why.
    """

    valid: bool
    answers: int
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
    lost_words: tuple[str, ...] = ()
    aim: Objective = field(default=Objective(), repr=False)
    figures: Figures = field(default_factory=dict, repr=False)

    def as_dict(self) -> dict[str, Any]:
        """What `verify --json` prints."""
        return plain(self)


def verify_tree(
    tree: Tree, *, within: int | None = None, objective: ObjectiveLike = "expected"
) -> Verdict:
    """Play every answer through the tree by the rules of `tree.game`, and check `tree.claim`.

    A tree that loses a game is not valid, even if it was built to lose as few as possible. The
    verdict has the figures of the tree's own objective, or of the one that is asked for here.
    """
    game, weights = tree.game, tree.game.weight_by_answer()
    asked = objective_of(objective, within)
    aim = (asked if asked.given() else tree.claim.aim).for_game(game)
    replay = _Replay(tree, may_lose=False)
    needed = {word: count for word, count in replay.needed.items() if word in weights}
    lost = [word for word in game.targets if replay.turn_of(word) > game.max_guesses]
    return Verdict(
        **vars(Score.of(needed, game)),
        valid=not replay.problems,
        answers=len(game.answers),
        problems=tuple(replay.problems),
        failing=tuple(sorted(replay.failing)),
        bundled_game=bundled_game_of(game.answers, game.guesses),
        opening=tree.opening,
        safe=not replay.problems and len(game.targets) == len(game.guesses),
        lost=len(lost),
        lost_words=tuple(lost),
        deepest=max(replay.needed.values(), default=0),
        objective=aim.name if aim.points else tree.claim.objective,
        aim=aim,
        figures=aim.figures((weights[word], needed.get(word, math.inf)) for word in weights),
    )


def playing_faults(tree: Tree) -> tuple[str, ...]:
    """The problems that make a tree unfit to play, compare or export.

    They are those of `verify_tree`, except that a tree may lose games if its objective allows that.
    """
    criterion = tree.claim.aim.for_game(tree.game).last(tree.game.max_guesses)
    return tuple(_Replay(tree, criterion.may_lose).problems)


class _Replay:
    """Walks the tree once, handing each node the targets that reach it, and notes the problems."""

    def __init__(self, tree: Tree, may_lose: bool) -> None:
        self.game = game = tree.game
        self.respond = _pegs if game.feedback == "pegs" else _colours
        self.answers, self.allowed = frozenset(game.answers), frozenset(game.guesses)
        self.vocabulary = frozenset(game.vocabulary or game.guesses)
        self.candidates_only = frozenset(game.candidates_only)
        self.needed: dict[str, int] = {}  # The depth at which each word is found.
        self.counted: dict[str, int] = {}  # The same, with last resorts tried one after another.
        self.problems: list[str] = []
        self.failing: set[str] = set()
        self.without_path: list[str] = []  # The words on missing branches that no answer reaches.

        opening = () if tree.claim.scope == "all" else tree.opening
        self.visit(tree.root, list(game.targets), (), opening)
        for tiles, node in tree.root.next.items() if tree.claim.rules else ():
            rule = rule_for(tree.claim.rules, tree.opener, tiles.ljust(len(tree.opener)))
            if rule is None or rule.guess != node.guess:
                place = _place(((tree.opener, tiles),))
                self.problems.append(f"{place}, {masked(node.guess)} is not what the rules say")
        if self.without_path:
            self.fail("the game is safe, but the tree has no path", sorted(self.without_path))
        if not may_lose:
            self.check_limit()
        if self.answers <= self.needed.keys():
            self.problems += self.false_claims(tree.claim)

    def turn_of(self, word: str) -> int:
        """The guess on which the word counts as found. It is past any limit if it never is."""
        return self.counted.get(word, MAX_GUESSES + 1)

    def check_limit(self) -> None:
        limit = self.game.max_guesses
        if late := sorted(word for word, turn in self.counted.items() if turn > limit):
            fault = f"more than {limit} guesses are needed"
            if any(self.needed[word] <= limit for word in late):
                fault = f"to try each word that is not in the vocabulary, {fault}"
            self.fail(fault, late)

    def false_claims(self, claim: Claim) -> Iterator[str]:
        game, weights = self.game, self.game.weight_by_answer()
        total, bound = sum(self.needed[answer] for answer in game.answers), claim.lower_bound
        criterion = claim.aim.for_game(game).last(game.max_guesses)
        wins = [(weights.get(word, 0), self.turn_of(word)) for word in game.targets]
        cost, says = criterion.cost(wins, game.safe), "the result block claims"
        if claim.total is not None and claim.total != total:
            yield f"{says} a total of {claim.total:,}, but it is {total:,}"
        if claim.status == "infeasible":
            yield f"{says} that no tree fits, but the file holds one"
        if bound is not None and bound > cost:
            yield f"{says} a lower bound of {bound:,}, above the tree's own {cost:,}"
        elif claim.status == "optimal" and bound != cost:
            given = "no lower bound" if bound is None else f"a lower bound of only {bound:,}"
            yield f"{says} optimal, but gives {given} for the tree's {cost:,}"

    def visit(self, node: Node, targets: list[str], moves: _Moves, fixed: tuple[str, ...]) -> None:
        """`fixed` is the rest of the opening. It ends at the first word that the mode forbids."""
        guess = node.guess
        if fixed and not self.is_legal(fixed[0], moves):
            fixed = ()
        if fault := self.fault_in(guess, targets, moves, fixed):
            self.fail(f"{_place(moves)}, {masked(guess)} {fault}", targets)
        if len(guess) != self.game.length:
            return

        parts: dict[str, list[str]] = {}
        found_before = len(self.needed)
        for target in targets:
            if target == guess:
                self.needed[target] = self.counted[target] = len(moves) + 1
            else:
                parts.setdefault(self.respond(guess, target), []).append(target)
        for tiles in sorted({*parts, *node.next}, key=_grey_first):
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
            found_here = islice(reversed(self.needed), len(self.needed) - found_before)
            for turn, word in enumerate(reversed(list(found_here)), len(moves) + 1):
                self.counted[word] = max(self.needed[word], turn)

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
        """Whether the guess may be the answer, and no word of the vocabulary may be."""
        return self.vocabulary.isdisjoint(targets) and guess in targets

    def is_legal(self, word: str, moves: _Moves) -> bool:
        if self.game.mode == "normal" or len(word) != self.game.length:
            return True
        if self.game.mode == "strict":
            return all(_colours(guess, word) == tiles for guess, tiles in moves)
        return all(_keeps_hints(word, *move) for move in moves)

    def fail(self, fault: str, targets: Sequence[str]) -> None:
        self.failing.update(targets)
        self.problems.append(f"{fault} for {name_some(targets, most=20)}")


def _grey_first(tiles: str) -> list[int]:
    """The order of branches, and so of last resorts: grey before yellow before green."""
    return ["BYG".find(tile) for tile in tiles]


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


def _place(moves: _Moves) -> str:
    played = " ".join(f"{masked(guess)} {tiles}" for guess, tiles in moves)
    return f"after {played}" if moves else "at the start"
