"""Grades guesses, and so splits a game's score into the optimal mean, their costs and luck."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from wordle_tree import clock
from wordle_tree.advice.grades import TOP_SCORE, Grade, Review
from wordle_tree.advice.outlook import Outlook
from wordle_tree.advice.planner import MANY_CANDIDATES, Planner, share_of_time
from wordle_tree.advice.situation import Situation
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.rows import Row
from wordle_tree.formats.trees.bundled import usual_opener
from wordle_tree.game.rules import is_win, respond, split
from wordle_tree.game.vocabulary import familiar_words

_SHARE = 1 / 3
"""Of the time left, what one search may take."""


class Pair(NamedTuple):
    """A guess's play and the best one, which is the same if none is known to be better."""

    situation: Situation
    played: Outlook
    best: Outlook

    @property
    def cost(self) -> float:
        return self.played.counted - self.best.counted

    @property
    def is_best(self) -> bool:
        return _merit(self.played) <= _merit(self.best)

    @property
    def is_exact(self) -> bool:
        return _is_best(self.best, self.situation) and _is_exact(self.played, self.situation)

    @property
    def skill(self) -> int:
        """The share of a turn that the guess did not waste, scaled by the chances that it kept."""
        if self.is_best:
            return TOP_SCORE
        played, best, score = self.played, self.best, TOP_SCORE * min(1, 1 - self.cost)
        for kept, whole in ((played.chance, best.chance), (played.early, best.early)):
            score *= min(1, kept / whole) if whole else 1
        return max(0, min(TOP_SCORE - 1, int(score)))


def compare(planner: Planner, situation: Situation, guess: str, last_share: float) -> Pair:
    """Value the best guess, and then this one in a share of the time that is left."""
    best = _best(planner, situation)
    played = best if best.guess == guess and best.proved else None
    played = played or _value(planner, situation, guess, last_share)
    return Pair(situation, played, played.against(best) if _merit(played) < _merit(best) else best)


def replay(start: Situation, rows: Sequence[Row]) -> tuple[list[Situation], str | None]:
    """The situations of a game up to its limit, and its answer if that is known.

    Feedback may be left out, but what is given must be right. Raises InputError.
    """
    game, words = start.game, [guess for guess, _ in rows if guess]
    if not rows or len(words) < len(rows):
        raise InputError("give the words that you played, ending with the answer", code="no-guess")
    is_lost = len(rows) >= game.max_guesses and not is_win(rows[-1][1] or "G")
    answer = None if is_lost and all(tiles for _, tiles in rows) else words[-1]
    situations = [start]
    for row, (guess, (_, typed)) in enumerate(zip(words, rows, strict=True), 1):
        tiles = respond(guess, answer, game.feedback) if answer else typed or ""
        if typed not in (None, tiles):
            message = f"{guess} gets {tiles} against {answer}, not {typed}: end with the answer"
            raise InputError(message, code="bad-feedback", word=guess, row=row)
        situations.append(situations[-1].after(guess, tiles))
    return situations[: game.max_guesses + 1], answer


def review(planner: Planner, start: Situation, rows: Sequence[Row], with_familiar: bool) -> Review:
    situations, answer = replay(start, rows)
    # Late positions are quick, so going backwards leaves the spare time to the early ones.
    steps = [
        (compare(planner, before, after.moves[-1][0], _SHARE * (1 if before.moves else 2)), after)
        for before, after in reversed(list(pairwise(situations)))
    ]
    grades, to_come, is_rest_exact = [], float(not situations[-1].solved), True
    for pair, after in steps:
        before, played, best = pair
        chosen = played.guess if pair.is_best else best.guess
        familiar = _best_familiar(planner, pair) if with_familiar else None
        grades.append(
            Grade(
                guess=played.guess,
                feedback=after.moves[-1][1],
                remaining=len(before.candidates),
                widened=before.widened,
                best_guess=chosen,
                cost=pair.cost,
                luck=played.counted - 1 - to_come,
                chance=played.chance,
                best_chance=best.chance,
                proved=is_rest_exact and pair.is_exact,
                skill=pair.skill,
                luck_score=_luck_score(before, after),
                remaining_after=_words_left(after),
                probe=played.guess not in before.weights,
                best_probe=chosen not in before.weights,
                best_line=_line(planner, before, chosen, answer) if answer else (),
                best_familiar=familiar.guess if familiar else None,
                familiar_cost=familiar.counted - best.counted if familiar else None,
                familiar_proved=bool(
                    familiar and all(_is_best(o, before) for o in (familiar, best))
                ),
            )
        )
        to_come, is_rest_exact = best.counted, _is_best(best, before)
    return Review(tuple(grades[::-1]), to_come, is_rest_exact, answer, None, start.game.spellings)


def _best(planner: Planner, situation: Situation) -> Outlook:
    """The first guess is graded by a shipped ranking, where a tie goes to the tree's opener."""
    if first := next(planner.book.openers(situation), None):
        usual = next(planner.book.openers(situation, [planner.book.guess(situation) or ""]), first)
        return replace(usual if usual.merit == first.merit else first, scope="all")
    with clock.deadline(share_of_time(_SHARE)):
        return planner.best(situation, exact=True)


def _value(planner: Planner, situation: Situation, guess: str, share: float = _SHARE) -> Outlook:
    with clock.deadline(share_of_time(share)):
        ranked = next(planner.book.openers(situation, [guess]), None)
        return ranked or planner.best(situation, guess, exact=True)


def _line(planner: Planner, situation: Situation, first: str, answer: str) -> tuple[str, ...]:
    """The best play from `first` until it finds the answer or the guesses run out."""
    line, rule = [first], situation.game.feedback
    while line[-1] != answer and situation.guesses_left > 1:
        situation = situation.after(line[-1], respond(line[-1], answer, rule))
        line.append(_best(planner, situation).guess)
    return tuple(line)


def _best_familiar(planner: Planner, pair: Pair) -> Outlook | None:
    """The best guess that is familiar or a listed candidate. A tie goes to the player's own."""
    situation, played, best = pair
    known = familiar_words().union(situation.listed)
    found: Outlook | None = best
    if best.guess not in known or not situation.may_advise(best.guess):
        words = [w for w in sorted(known) if situation.may_advise(w) and situation.allows(w)]
        is_useless = len(situation.candidates) <= 2 and known.isdisjoint(situation.candidates)
        found = _best_of(planner, situation, best, words) if words and not is_useless else None
    if found and played.guess in known and _merit(played) <= _merit(found):
        return played.against(found) if situation.may_advise(played.guess) else found
    return found


def _best_of(
    planner: Planner, situation: Situation, best: Outlook, words: list[str]
) -> Outlook | None:
    """Among very many candidates a ranking takes minutes, so only a likely pick is valued."""
    if ranked := next(planner.book.openers(situation, words), None):
        return replace(ranked, scope="all")
    is_many = len(situation.candidates) >= MANY_CANDIDATES
    pick = None
    if is_many and not situation.moves:
        pick = usual_opener(replace(situation.game, vocabulary=tuple(words)))
    if pick is None:
        with clock.deadline(0 if is_many else share_of_time(_SHARE)):
            found = next(iter(planner.rank(situation, best, 1, words)), None)
        if found is None or found.proved:
            return found
        pick = found.guess
    return replace(_value(planner, situation, pick), scope="opening")


def _merit(outlook: Outlook) -> tuple[float, ...]:
    """How long a lost game would have gone on makes no difference to a grade."""
    return outlook.merit[:-1]


def _is_exact(outlook: Outlook, situation: Situation) -> bool:
    """Whether the mean is proved. Where a search had another aim, that takes a lack of choice."""
    has_choice = situation.guesses_left > 1 and len(situation.candidates) > 2
    return outlook.proved and (outlook.objective == "expected" or not has_choice)


def _is_best(outlook: Outlook, situation: Situation) -> bool:
    return outlook.scope == "all" and _is_exact(outlook, situation)


def _luck_score(before: Situation, after: Situation) -> int:
    """The chance that the guess would have left more words than it did, with ties counted half."""
    weights, left = before.weights, _words_left(after)
    worse = 0.0
    for tiles, part in split(after.moves[-1][0], weights, before.game.feedback).items():
        size = 0 if is_win(tiles) else len(part)
        worse += sum(map(weights.__getitem__, part)) * (0.5 if size == left else size > left)
    return round(TOP_SCORE * worse / sum(weights.values()))


def _words_left(situation: Situation) -> int:
    return 0 if situation.solved else len(situation.candidates)
