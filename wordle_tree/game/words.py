"""One spelling for each word, and what counts as a word."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from wordle_tree.errors import InputError
from wordle_tree.game import rules
from wordle_tree.game.model import Game
from wordle_tree.game.vocabulary import offensive_words, vocabulary_name

# Invisible marks go, and the full-width letters of East Asian keyboards become plain ones.
_PLAIN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff")) | {
    code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)
}
_EQUATION = re.compile(r"[-+*/=^()×÷!²³]*[0-9][-+*/=^()×÷!²³0-9]*")
_ACCENT = "(?!(?<=n)\u0303|(?<=и)\u0306)[\u0300-\u036f]"
_JOINER = re.compile("['·-]")
_HEBREW_FINALS = str.maketrans("ךםןףץ", "כמנפצ")


def normalise(word: str) -> str:
    """`word` in lower case and composed form (NFC), without the space around it.

    Every letter stays one letter: `ß` is kept, `İ` becomes `i`, `Σ` becomes `σ` even at the end,
    and Korean that is written in single letters (jamo) is not joined into syllables.
    """
    if word.isascii():
        return word.strip().lower()
    composed = _composed(word.translate(_PLAIN).strip()).replace("Σ", "σ")
    # str.lower turns İ into two characters, an i and a combining dot.
    lowered = composed.lower().replace("i\u0307", "i").replace("’", "'")
    return _composed(lowered)


def normalise_all(words: Sequence[str]) -> list[str]:
    """The words of one list, normalised. In a Turkish list, the capital of `ı` is `I`.

    A list is Turkish if it has at least one `İ` or `ı` for every ten of `I`.
    """
    text = _composed("\n".join(words))
    if 10 * (text.count("İ") + text.count("ı")) >= text.count("I") > 0:
        words = [_composed(word).replace("I", "ı") for word in words]
    return list(map(normalise, words))


def _composed(text: str) -> str:
    if unicodedata.is_normalized("NFC", text):
        return text
    return re.sub("[^\u1100-\u11ff]+", lambda run: unicodedata.normalize("NFC", run[0]), text)


def without_accents(word: str) -> str:
    """A normalised word as `--fold-accents` matches it. Ñ and Й stay letters of their own.

    A letter's final form, in Greek or Hebrew, becomes its plain one.
    """
    if word.isascii():
        return word
    letters = (re.sub(_ACCENT, "", unicodedata.normalize("NFD", letter)) for letter in word)
    bare = "".join(unicodedata.normalize("NFC", letter) for letter in letters)
    return bare.replace("ς", "σ").translate(_HEBREW_FINALS)


def spelled(game: Game, word: str) -> str:
    """One of the game's words as it is shown: with the accents that `--fold-accents` took off."""
    return accented(game.spellings, word)


def accented(spellings: tuple[str, ...], word: str) -> str:
    """The one of the `spellings` that is this word with accents, or else the word."""
    return _by_bare_form(spellings).get(word, word) if spellings else word


@lru_cache(maxsize=4)
def _by_bare_form(spellings: tuple[str, ...]) -> dict[str, str]:
    return {without_accents(word): word for word in spellings}


def is_word(word: str) -> bool:
    """Whether the text is letters or digits, perhaps joined as in "don't", or an equation."""
    if word.isalnum() or _EQUATION.fullmatch(word):
        return True
    return all(_is_letters(piece) for piece in _JOINER.split(word))


def as_held(game: Game, typed: str) -> str:
    """A typed word as the game holds it, however its accents, last letter, I or jamo are typed."""
    word = normalise(typed)
    if word.isascii() and "I" not in typed:
        return word
    turkish = normalise(_composed(typed).replace("I", "ı"))
    # Accents are ignored if the list's own were folded, or if it has none.
    if game.spellings or (not word.isascii() and "".join(game.guesses).isascii()):
        word, turkish = without_accents(word), without_accents(turkish)
    ways = (
        turkish,
        word,
        re.sub("σ$", "ς", word),
        word.replace("ς", "σ").translate(_HEBREW_FINALS),
        unicodedata.normalize("NFD", word),
    )
    return next((way for way in dict.fromkeys(ways) if _is_listed(game, way)), word)


def is_guess(game: Game, typed: str) -> bool:
    """Whether the game allows a typed word."""
    return _is_listed(game, as_held(game, typed))


def _is_listed(game: Game, word: str) -> bool:
    place = bisect_left(game.guesses, word)
    return word in game.guesses[place : place + 1]


def check_guess(game: Game, word: str) -> str:
    """`word` as the game spells it. Raises InputError unless it is an allowed guess."""
    guess = as_held(game, word)
    if _is_listed(game, guess):
        return guess
    if len(guess) != game.length:
        fault = f"has {len(guess)} letters, but the words of {game.name} have {game.length}"
    elif close := [spelled(game, match) for match in _close_matches(guess, game)]:
        fault = f"is not an allowed guess in {game.name}: did you mean {' or '.join(close)}?"
    else:
        fault = f"is not an allowed guess in {game.name}: check it, or choose other --guesses"
    raise InputError(f"{quote(word)} {fault}", code="not-a-guess", word=word)


def feedback(guess: str, answer: str) -> str:
    """The tiles that `guess` gets against `answer`: G (green), Y (yellow) or B (grey).

    Case makes no difference. Raises InputError unless both are words of one length.
    """
    if not isinstance(guess, str) or not isinstance(answer, str):
        raise InputError("the guess and the answer must each be a str")
    played, held = normalise_all([guess, answer])
    if "ς" in played + held:  # Capitals do not show a final sigma.
        played, held = re.sub("σ$", "ς", played), re.sub("σ$", "ς", held)
    if len(played) != len(held):
        raise InputError(
            f"{quote(guess)} has {len(played)} letters but {quote(answer)} has {len(held)}: "
            "give two words of one length"
        )
    return rules.feedback(played, held)


def quote(text: str) -> str:
    """Someone's text made fit for a message: quoted, short and free of control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def masked(word: str) -> str:
    """The word as it may stand in a message: an offensive one shows only its first letter."""
    return word[0].ljust(len(word), "*") if word in offensive_words() else word


def name_some(words: Sequence[str], most: int = 5) -> str:
    """The first few words that are not offensive, or else one masked, and a count of the rest."""
    some = list(islice((word for word in words if word not in offensive_words()), most))
    some = some or list(map(masked, words[:1]))
    shown = ", ".join(word[:40] if word.isprintable() else quote(word) for word in some)
    return shown if len(words) == len(some) else f"{shown} and {len(words) - len(some):,} more"


def _close_matches(typed: str, game: Game) -> list[str]:
    """Up to three guesses that are one wrong letter or one swap away, answers first."""
    letters = sorted(typed)
    close = []
    for guess in game.guesses:
        wrong = sum(one != other for one, other in zip(typed, guess, strict=True))
        if wrong == 1 or (wrong == 2 and sorted(guess) == letters):
            close.append(guess)
    answers = set(game.answers)
    close = [guess for guess in close if guess not in offensive_words()]
    return sorted(close, key=lambda guess: guess not in answers)[:3]


def _is_letters(text: str) -> bool:
    return text[:1].isalpha() and all(unicodedata.category(symbol)[0] in "LM" for symbol in text)


def percent(chance: float) -> str:
    """A chance as a whole percentage. Only a certainty shows as 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def counted(count: int, noun: str) -> str:
    """The count and the noun, as in "1 guess" or "2,315 answers"."""
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def describe_game(game: Game) -> str:
    answers = counted(len(game.answers), "weighted answer" if game.weights else "answer")
    rules = [f"{game.mode} mode", f"limit {game.max_guesses}", *unusual_rules(game)]
    return f"{game.name}: {answers}, {counted(len(game.guesses), 'guess')}, {', '.join(rules)}"


def unusual_rules(game: Game) -> Iterator[str]:
    """The game's rules that plain Wordle does not have."""
    if game.feedback == "pegs":
        yield "pegs"
    if game.safe:
        yield "safe"
    if game.vocabulary is not None:
        kind = vocabulary_name(game) or "chosen"
        yield f"advising {counted(len(game.vocabulary), f'{kind} word')}"
