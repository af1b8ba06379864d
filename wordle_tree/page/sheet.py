"""A cheat sheet from feedback to guess: pages to print, or several levels as CSV."""

import csv
import html
import io
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from string import Template

from wordle_tree.game.likelihood import weighed_for
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move, split
from wordle_tree.game.tree import Claim, Node, Stop, Tree, walk
from wordle_tree.game.vocabulary import offensive_words, vocabulary_name
from wordle_tree.game.words import spelled
from wordle_tree.page.data import can_use_capitals
from wordle_tree.page.html import asset_text
from wordle_tree.page.notice import credits

# The room for the entries in points, on what A4 and US Letter have in common.
_WIDTH, _HEIGHT = 535, 610
_LARGEST_FONT, _SMALLEST_FONT = 12, 5
_FONT_ON_SEVERAL_PAGES = 7
# An entry's size in units of its font: each tile, each letter of its word, and a count.
_WIDTH_OF_A_TILE, _WIDTH_OF_A_LETTER, _WIDTH_OF_THE_REST, _ENTRY_HEIGHT = 1.3, 0.8, 3.9, 1.6
_TILES_THAT_GROUP = 2
_HIDDEN_LETTER = "•"
_COARSE = frozenset(
    "booby booty fanny gipsy gypsy horny hussy prick pubic semen sissy sperm spunk wench".split()  # noqa: SIM905
)
"""Model-labelled. They were among the original answers, so they do not count as offensive."""


def to_sheet(tree: Tree, branch: Sequence[str] = ()) -> str:
    """HTML with the guess for every feedback to the opening, or to the guess after `branch`."""
    game = tree.game
    cased = str.upper if can_use_capitals(game) else str.lower
    if tree.claim.rules and not branch:
        return _card(tree, cased)
    route = [cased(_shown_guess(stop, tree)) for stop in _route(tree, branch)]
    first, *below = walk(tree, depth=max(1, len(tree.opening) - len(branch)) + 1, branch=branch)
    fixed = [_shown_guess(first, tree)]
    if _is_fixed(first, tree):
        fixed += [spelled(game, word) for word in tree.opening[len(branch) + 1 :]]
    fixed = [cased(word) for word in fixed]
    stops = [stop for stop in below if _ends_opening(stop, tree, len(branch))]
    columns, rows, font = _layout(len(stops), game.length, len(fixed))
    grouping = _TILES_THAT_GROUP if len(fixed) == 1 else game.length
    groups = [stop.moves[len(branch)][1][:grouping] for stop in stops]
    entries = [
        _entry(stop, cased(_shown_guess(stop, tree)), fixed, len(branch), game, group != above)
        for stop, group, above in zip(stops, groups, ["", *groups], strict=False)
    ]
    pages = (
        entries[start : start + columns * rows] for start in range(0, len(stops), columns * rows)
    )
    earlier = " ".join(_tiles(move, game) for move in zip(route, branch, strict=True))
    return Template(asset_text("sheet.html")).substitute(
        guess=html.escape(", then ".join(fixed)),
        start=f"After {earlier} play" if earlier else "Open with",
        about=_about(tree),
        change="the first two tiles change" if len(fixed) == 1 else "the first row changes",
        notes=" ".join(_notes(stops, tree, len(branch) + len(fixed))),
        notice=credits([game]),
        columns=columns,
        rows=rows,
        font=f"{font:.2f}",
        pages="\n".join("<ol>\n" + "\n".join(page) + "\n</ol>" for page in pages),
    )


def _card(tree: Tree, cased: Callable[[str], str]) -> str:
    """A small card with the tree's flow chart, in place of an entry for every feedback."""

    def shown(word: str) -> str:
        is_hidden = word in offensive_words() and word != tree.opener
        return _HIDDEN_LETTER * len(word) if is_hidden else cased(spelled(tree.game, word))

    return Template(asset_text("card.html")).substitute(
        guess=html.escape(shown(tree.opener)),
        rules="\n".join(
            f"<li><span>{html.escape(rule.when)}</span><b>{html.escape(shown(rule.guess))}</b></li>"
            for rule in tree.claim.rules
        ),
        about=_about(tree),
        notice=credits([tree.game]),
    )


def _about(tree: Tree) -> str:
    game = tree.game
    return html.escape(
        f"{game.name}, {', '.join(_rule_names(game))}: {len(game.answers):,} answers, "
        f"{tree.score.mean:.2f} guesses on average and "
        f"{max(map(len, tree.target_paths.values()))} at worst"
    )


def without_coarse_probes(tree: Tree) -> Tree:
    """The tree with the best other second guess wherever a coarse word cannot be the answer."""
    game, opener = tree.game, tree.opener
    parts = split(opener, game.targets, game.feedback)
    branches = dict(tree.root.next)
    coarse = [t for t, node in branches.items() if node.guess in _COARSE.difference(parts[t])]
    if not coarse:
        return tree
    from wordle_tree.search.solver import Solver

    start = Solver(game).start
    words = [word for word in game.vocabulary or game.guesses if word not in _COARSE]
    for tiles in coarse:
        branches[tiles] = start.after(opener, tiles).rank(1, words=words)[0].tree.root
    return replace(tree, root=Node(opener, branches), claim=Claim())


def _rule_names(game: Game) -> list[str]:
    """What sets a game apart from normal play with any clean word, in a player's terms."""
    vocabulary, day = vocabulary_name(game), weighed_for(game)
    applies = {
        f"{game.mode} mode": game.mode != "normal",
        "never lose": game.safe,
        "familiar words": vocabulary == "familiar",
        "own vocabulary": vocabulary is None,
        f"weighed for {day}" if day else "weighted": game.weights is not None,
    }
    return [name for name in applies if applies[name]] or ["normal"]


def _is_fixed(stop: Stop, tree: Tree) -> bool:
    """Whether every guess up to this one is the opening's. Hard mode may end an opening early."""
    played = (*(guess for guess, _ in stop.moves), stop.node.guess)
    return played == tree.opening[: len(played)]


def _ends_opening(stop: Stop, tree: Tree, start: int) -> bool:
    """Whether this is the first guess after row `start` that the player must look up."""
    played = tuple(guess for guess, _ in stop.moves)
    is_next = len(played) == start + 1 or played == tree.opening[: len(played)]
    return is_next and not _is_fixed(stop, tree)


def to_csv_sheet(tree: Tree, depth: int | None = None, branch: Sequence[str] = ()) -> str:
    """A row for each position: the moves that lead there, the guess to play and the answers left.

    By default the levels go one guess past the opening, or past the first guess after `branch`.
    """
    if depth is None:
        depth = max(2, len(tree.opening) + 1 - len(branch))
    stops = list(walk(tree, depth=depth, branch=branch))
    turns = max(len(stop.moves) for stop in stops)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    headings = [f"{name}_{turn + 1}" for turn in range(turns) for name in ("guess", "feedback")]
    writer.writerow([*headings, "play", "candidates"])
    played = [_as_text(_shown_guess(stop, tree)) for stop in _route(tree, branch)]
    for stop in stops:
        played[len(stop.moves) :] = [_as_text(_shown_guess(stop, tree))]
        moves = zip(played, (tiles for _, tiles in stop.moves), strict=False)
        unused = [""] * 2 * (turns - len(stop.moves))
        cells = [cell for move in moves for cell in move]
        writer.writerow([*cells, *unused, played[-1], len(stop.candidates)])
    return text.getvalue()


def _route(tree: Tree, branch: Sequence[str]) -> list[Stop]:
    """The nodes that `branch` passes through, without the one that it leads to."""
    return [next(walk(tree, branch=branch[:length])) for length in range(len(branch))]


def _as_text(word: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a word as a formula."""
    return "'" + word if word.startswith(tuple("=+-@")) else word


def _shown_guess(stop: Stop, tree: Tree) -> str:
    """An offensive word is hidden, unless the player fixed it or nothing else fits."""
    guess, offensive = stop.node.guess, offensive_words()
    is_needed = guess in tree.opening or offensive.issuperset(stop.candidates or stop.targets)
    if guess in offensive and not is_needed:
        return _HIDDEN_LETTER * len(guess)
    return spelled(tree.game, guess)


def _layout(entries: int, length: int, words: int) -> tuple[int, int, float]:
    """The columns and rows of a page, and the font's size in points. One page is preferred."""
    width = (_WIDTH_OF_A_TILE * words + _WIDTH_OF_A_LETTER) * length + _WIDTH_OF_THE_REST

    def rows(columns: int) -> int:
        return max(1, math.ceil(entries / columns))

    def font(columns: int) -> float:
        return min(_LARGEST_FONT, _WIDTH / columns / width, _HEIGHT / _ENTRY_HEIGHT / rows(columns))

    columns = max(range(1, int(_WIDTH / width / _SMALLEST_FONT) + 2), key=font)
    if font(columns) < (_SMALLEST_FONT if words == 1 else _FONT_ON_SEVERAL_PAGES):
        size = min(_FONT_ON_SEVERAL_PAGES, _WIDTH / width)
        return max(1, int(_WIDTH / width / size)), int(_HEIGHT / _ENTRY_HEIGHT / size), size
    return columns, rows(columns), font(columns)


def _tiles(move: Move, game: Game) -> str:
    """Pegs belong to no letter, so they are left blank."""
    guess, tiles = move
    letters = guess if game.feedback == "tiles" else " " * len(guess)
    marks = (
        f'<i class="{tile}">{html.escape(letter)}</i>'
        for letter, tile in zip(letters, tiles, strict=True)
    )
    return f'<span class="tiles" dir="auto">{"".join(marks)}</span>'


def _entry(
    stop: Stop, guess: str, fixed: list[str], start: int, game: Game, starts_group: bool
) -> str:
    group, count = ' class="group"' if starts_group else "", len(stop.candidates)
    moves = zip(fixed, (tiles for _, tiles in stop.moves[start:]), strict=False)
    tiles = "".join(_tiles(move, game) for move in moves)
    return f"<li{group}>{tiles}<b>{html.escape(guess)}</b><small>{count:,}</small></li>"


def _notes(stops: list[Stop], tree: Tree, rows: int) -> list[str]:
    applies = {
        "An entry with fewer rows ends the opening early, as the mode forbids its next word.": any(
            len(stop.moves) < rows for stop in stops
        ),
        "A 0 means that only unlisted words fit.": any(not stop.candidates for stop in stops),
        "Dots stand for an offensive word: ask <code>wordle-tree next</code> for another.": any(
            _HIDDEN_LETTER in _shown_guess(stop, tree) for stop in stops
        ),
    }
    return [note for note in applies if applies[note]]
