"""Finds the best play in a position: from a tree, from memory or by a search.

Every question obeys the clock of the thread that asks.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from wordle_tree import clock
from wordle_tree.advice.book import Book, follow
from wordle_tree.game.bundled import bundled_lists
from wordle_tree.game.model import STAKE_OF_ANY_WORD, Game
from wordle_tree.game.rules import Move, split
from wordle_tree.game.tree import Node
from wordle_tree.game.vocabulary import likely_words, nameable
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice

MANY_CANDIDATES, _SECONDS_FOR_MANY = 1000, 10
"""With so many candidates, a search of every guess finds nothing new in less time than this."""
_MOST_REMEMBERED = 512
_SPARE_OPENERS = 3


class Planner:
    """Plans for the aim of a book. Its positions share a solver, and so what that has learned."""

    def __init__(self, book: Book) -> None:
        self.book, self.aim = book, book.aim
        self._known: dict[object, tuple[Choice, float]] = {}

    def best(
        self, position: Position, *fixed: str, exact: bool = False, again: bool = False
    ) -> Choice:
        """The best play that starts with the `fixed` words: it always wins, or else risks least.

        An unproved play is searched anew only when there is twice the time, or `again` is set.
        With `exact`, a tree's play whose mean is not proved gives way to a search.
        """
        key, seconds = _key(position, position.moves, fixed, exact), clock.seconds_left()
        known, had = self._known.get(key, (None, 0.0))
        if known and (known.proved or (seconds <= 2 * had and not again)):
            return known
        found: Choice | None
        if not position.moves and is_never_safe(position.whole_game):
            found = self._plain_play(position, fixed)
        else:
            found = self.book.choice(position, fixed, partial(self._repair, position))
        if found is None or (exact and position.moves and not found._is_mean_proved):
            found = self._search_with_fallbacks(position, fixed, known or found)
        if len(self._known) >= _MOST_REMEMBERED:
            self._known.clear()
        self._known[key] = found, max(seconds, had)
        return found

    def leaders(
        self, position: Position, best: Choice, count: int, among: Collection[str] | None = None
    ) -> list[Choice]:
        """The `count` best guesses, or the best `among` some words, ranked as `best` was chosen.

        The first has the scope "all" if no other of them can be better.
        """
        size = count + _SPARE_OPENERS
        ranked = list(islice(self.book.openers(position, among), size + 1))
        if ranked and ranked[0].proved:
            return [replace(ranked[0], scope="all"), *ranked[1:count]]
        if ranked:  # These totals are only lower bounds, so search the few that lead by them.
            among = {each.guess for each in ranked[:size]}
        staked = _with_stakes(position) if _goes_by_stakes(best) else position
        found = staked._leaders(self.aim, count, among)
        if found and found[0].rank == 1 and all(found[0].cost <= e.cost for e in ranked[size:]):
            found[0] = replace(found[0], scope="all")
        return sorted((_moved(each, position) for each in found), key=lambda each: each.order)

    def _repair(self, position: Position, _: object, moves: tuple[Move, ...], __: object) -> Node:
        """A `Repair` that takes the best play once the position has gone on to these moves."""
        for move in moves[len(position.moves) :]:
            position = position.after(*move, widen=True)
        return self.best(position).play.root

    def _search_with_fallbacks(
        self, position: Position, fixed: tuple[str, ...], known: Choice | None
    ) -> Choice:
        """Search. A play that is not proved must also beat those that were known without it."""
        game = position.whole_game
        # Outside normal mode a safe game is often beyond saving, so keep time for the plain one.
        with clock.share(0.5 if game.safe and game.mode != "normal" else 1):
            found = self._search(position, fixed) if fixed else self._search_all(position)
        if not found.proved:
            others = [*self._fallbacks(position, fixed), found]
            found = min([known, *others] if known else others, key=lambda each: each.order)
        if game.safe and not game.widened and found.chance < 1:
            plain = self._plain_play(position, fixed)
            return replace(plain, source="search") if plain.chance > found.chance else found
        return found

    def _fallbacks(self, position: Position, fixed: tuple[str, ...]) -> Iterator[Choice]:
        """The rest of the play that the last move came from, and a shipped tree's for any weights.

        With these, a win that was promised stays certain however little time a search has.
        """
        plays = []
        if position.moves and not fixed:
            key = _key(position, position.moves[:-1], (), False)
            (earlier, _), (guess, tiles) = self._known.get(key, (None, 0)), position.moves[-1]
            if earlier and earlier.guess == guess and tiles in earlier.play.root.next:
                plays.append(follow(position, earlier.play.root.next[tiles]))
        shipped = self.book.unweighted.choice(position, fixed, lambda *_: None)
        for play in filter(None, [*plays, shipped.play if shipped else None]):
            yield Choice.of(position, self.aim, play).claiming("opening" if fixed else "all", False)

    def _search_all(self, position: Position) -> Choice:
        """A hurried search of every guess would do worse than a likely one, so that goes first."""
        likely = self.book.likely_guess(position)
        if likely is None:
            return self._search(position, ())
        usual = self._search(position, (likely,))
        is_few = len(position.candidates) < MANY_CANDIDATES
        is_risky = usual.objective == "misses"
        if usual.proved and (is_few or is_risky or clock.seconds_left() > _SECONDS_FOR_MANY):
            found = self._search(position, ())
            if found.proved or found.order < usual.order:
                return found
        return usual.claiming("all", False)

    def _search(self, position: Position, fixed: tuple[str, ...]) -> Choice:
        found = self._obvious(position, fixed) or position.value(*fixed, objective=self.aim)
        if found.late and found.objective == "points":  # Take a risk only for more points.
            sure = position.value(*fixed, objective=self.aim.without_losing())
            sure = Choice.of(position, self.aim, sure.play).claiming(found.scope, found.proved)
            return min(found, sure, key=lambda each: each.order)
        if not _goes_by_stakes(found):
            return found
        safer = _moved(_with_stakes(position).value(*fixed, objective=self.aim), position)
        is_better = safer.proved or safer.order <= found.order
        return safer if is_better else found.claiming(found.scope, False)

    def _obvious(self, position: Position, fixed: tuple[str, ...]) -> Choice | None:
        """With one or two words left, guess the likelier. That needs no search."""
        words, game = position.candidates, position.whole_game
        if len(words) > 2 or len(position.targets) > len(words) or len(fixed) > 1:
            return None

        def appeal(word: str) -> tuple[int, bool, int]:
            """Of two equally likely words, take the one that tells more about the unlisted."""
            parts = split(word, likely_words(game, position.unlisted), game.feedback)
            return position.weights[word], word in nameable(words), len(parts)

        first = fixed[0] if fixed else max(words, key=appeal)
        if first not in words:
            return None
        play = follow(position, _in_turn(sorted(words, key=first.__ne__), game))
        assert play is not None
        return Choice.of(position, self.aim, play).claiming("opening" if fixed else "all", True)

    def _plain_play(self, position: Position, fixed: tuple[str, ...]) -> Choice:
        """The best play for a safe game's listed answers. Other words are then tried in turn."""
        game = position.whole_game
        plain = self._plain.best(position.in_game(replace(game, safe=False)), *fixed)
        play = follow(position, plain.play.root, fixed, lambda _, __, rest: _in_turn(rest, game))
        assert play is not None
        choice = Choice.of(position, self.aim, play)
        return replace(choice, scope=plain.scope, source=plain.source)

    @cached_property
    def _plain(self) -> "Planner":
        book, game = self.book, replace(self.book.game, safe=False)
        return Planner(Book(game, self.aim.without_losing(), book.opening, None, book.day_trees))


def is_never_safe(game: Game) -> bool:
    """Whether the game asks for what a search of every opener has ruled out: docs/results.md."""
    is_tight = game.safe and game.mode != "normal" and game.max_guesses <= 6
    return is_tight and game.guesses == bundled_lists("nyt")[1]


def _key(position: Position, *question: object) -> object:
    return position.whole_game.rejected, *question


def _in_turn(words: Sequence[str], game: Game) -> Node:
    """The play that always guesses the first word that fits, and an offensive one last."""
    first = words[0] if len(words) <= 2 else nameable(words)[0]
    parts = split(first, [word for word in words if word != first], game.feedback)
    return Node(first, {tiles: _in_turn(part, game) for tiles, part in parts.items()})


def _goes_by_stakes(found: Choice) -> bool:
    """Whether the search must choose which unlisted words to risk: see `Game.loss`."""
    position, game = found.position, found.position.whole_game
    is_risky = found.objective == "misses" and position.guesses_left > 1
    return is_risky and game.widened and not game.safe


def _with_stakes(position: Position) -> Position:
    game = position.whole_game
    stakes = tuple(weight + STAKE_OF_ANY_WORD for weight in game.weight_by_answer().values())
    return position.in_game(replace(game, weights=stakes))


def _moved(choice: Choice, position: Position) -> Choice:
    """The choice, with its figures by the weights of another position that has the same words."""
    if choice.position is position:
        return choice
    return Choice.of(position, choice.aim, choice.play).claiming(choice.scope, choice.proved)
