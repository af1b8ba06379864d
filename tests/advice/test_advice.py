import random
from dataclasses import replace

import pytest

from tests.search import brute
from tests.tree.samples import PETS
from wordle_tree.advice.adviser import next_move
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees.bundled import manifest, shipped_tree
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.rules import feedback, fits, is_legal, split
from wordle_tree.game.tree import Claim, Node
from wordle_tree.search.solver import build_tree

ORIGINAL = load_game("original")
SHA_E = [("share", "GGGBG")]


def exact(moves, game=ORIGINAL, **settings):
    return next_move(moves, game, time_limit=None, **settings)


def play_out(answer, game, moves=(), **settings):
    moves, said = list(moves), []
    while (advice := exact(moves, game, **settings)).guess:
        said.append(advice)
        moves.append((advice.guess, feedback(advice.guess, answer)))
    assert moves[-1][0] == answer
    return said


def test_the_default_is_the_best_bundled_tree():
    advice, tree = next_move(), shipped_tree(load_game())
    assert (advice.guess, advice.source, advice.widened) == (tree.opener, "tree", False)


@pytest.mark.parametrize("shipped", manifest(), ids=lambda shipped: shipped.name)
def test_advice_and_figures_are_those_of_the_tree_for_the_opener(shipped):
    tree, settings = shipped.load(), {"allow_offensive": True, "within": shipped.within}
    first = next_move((), tree.game, opener=tree.opener, **settings)
    assert (first.source, first.expected) == ("tree", pytest.approx(tree.score.mean))
    parts = split(tree.opener, tree.game.answers, tree.game.feedback)
    for tiles in sorted(parts.keys() & tree.root.next.keys())[::40]:
        advice = next_move([(tree.opener, tiles)], tree.game, **settings)
        needed = [len(tree.paths[answer]) - 1 for answer in parts[tiles]]
        assert (advice.guess, advice.source) == (tree.root.next[tiles].guess, "tree")
        assert advice.expected == pytest.approx(sum(needed) / len(needed))
        assert (advice.worst, advice.remaining, advice.proved) == (max(needed), len(needed), True)


def test_a_probe_settles_sha_e():
    advice = exact(SHA_E)
    assert (len(advice.candidates), advice.expected) == (6, 15 / 6)
    assert (advice.probe, advice.proved, advice.chance, advice.source) == (True, True, 1, "search")


@pytest.mark.parametrize("settings", [{"mode": "hard"}, {"guesses": "answers", "mode": "strict"}])
def test_without_probes_sha_e_can_be_lost(settings):
    advice = exact(SHA_E, load_game("original", **settings))
    assert (advice.expected, advice.chance, advice.probe) == (21 / 6, 5 / 6, False)


def test_the_published_position_after_crane():
    advice = exact("crane BBYBB")
    assert (advice.guess, len(advice.candidates), advice.expected) == ("silty", 134, 358 / 134)
    assert advice.proved


def test_three_rhymes_get_a_probe_that_never_needs_a_third_guess():
    advice = exact("lumpy BGGGG chest BBBBB", load_game("nyt-v1"))
    assert advice.candidates == ("bumpy", "dumpy", "jumpy")
    assert (advice.probe, advice.expected, advice.worst) == (True, 2, 2)


def test_one_listed_answer_is_not_a_certainty():
    advice = exact("crate BYBBY opsin YBGBB")
    assert (advice.guess, advice.candidates, advice.widened) == ("loser", ("loser",), False)
    assert "roses" in advice.unlisted


@pytest.mark.parametrize("answer", ["balsa", "guano", "snafu"])
def test_an_unlisted_answer_widens_the_list_and_is_won(answer):
    said = play_out(answer, ORIGINAL)
    assert len(said) <= 6
    assert (said[0].widened, said[-1].widened) == (False, True)


def test_once_widened_the_commonest_word_gets_the_last_guess():
    moves = [("crate", "BYBBY"), ("opsin", "YBGBB")]
    game = replace(ORIGINAL, max_guesses=3)
    advice, usage = exact(moves, game, rejected=["loser"]), usage_weights()
    weights = [usage[word] for word in advice.candidates]
    assert weights == sorted(weights, reverse=True)
    assert weights[0] > weights[-1]
    assert (advice.guess, advice.chance) == (advice.candidates[0], weights[0] / sum(weights))


def test_advice_goes_on_when_the_guesses_have_run_out():
    advice = exact(SHA_E, replace(ORIGINAL, max_guesses=1))
    assert (advice.guesses_left, advice.chance, advice.expected) == (0, 0, 15 / 6)


def test_no_time_still_gives_a_guess_but_no_proof():
    advice = next_move("qajaq BBBBB", ORIGINAL, time_limit=0, runners_up=2)
    assert advice.guess in ORIGINAL.guesses
    assert not advice.proved
    assert [other.proved for other in advice.runners_up] == [False, False]
    with pytest.raises(InputError, match="row 2 is off the tree"):
        next_move("qajaq BBBBB BBBBB", ORIGINAL, time_limit=0)


def test_a_variant_of_a_bundled_game_keeps_its_opener_unproved():
    advice = next_move("BBBBB", load_game("original", exclude=["cigar"]), time_limit=0)
    assert advice.moves == (("salet", "BBBBB"),)
    assert (advice.source, advice.proved) == ("search", False)


def test_a_rejected_word_is_neither_the_guess_nor_the_answer():
    usual = exact("salet BBBBY")
    advice = exact("salet BBBBY", rejected=[usual.guess])
    assert usual.guess in usual.candidates
    assert usual.guess not in (advice.guess, *advice.candidates, *advice.unlisted)
    assert (advice.source, advice.proved) == ("search", True)
    assert exact("salet BBBBY", rejected=["crane"]) == usual
    assert exact("crate BYBBY opsin YBGBB", rejected="loser").widened


def test_an_excluded_word_comes_back_only_when_nothing_else_fits():
    game = load_game("original", exclude=["loser"])
    said = play_out("loser", game, [("crate", "BYBBY"), ("opsin", "YBGBB")], excluded=["loser"])
    assert ["loser" in advice.candidates for advice in said] == [False] * (len(said) - 1) + [True]


def test_a_mistyped_tile_is_found_in_any_row():
    with pytest.raises(NoWordFitsError, match=r"row 1, crane GGGGY.*tile 5 \(e\) is grey, GGGGB"):
        exact("crane GGGGY")
    with pytest.raises(NoWordFitsError, match=r"row 2, light.*row 1 tile 5 \(t\) is green"):
        exact("salet BBYBB light GGGGG")
    with pytest.raises(NoWordFitsError, match="no single tile"):
        exact("crane GGGGB crane BBBBB")


@pytest.mark.parametrize(
    ("moves", "settings", "message"),
    [
        ("crane GGGGG moist BBBBB", {}, "won in row 1"),
        ("GGGGG BBBBB", {}, "won in row 1"),
        ("crane", {}, "crane has no feedback"),
        ("crane BBBBB", {"rejected": ["crane"]}, "was rejected"),
        ("", {"runners_up": -1}, "runners_up"),
        ("", {"opener": "crane,crane"}, "repeats a word"),
        ("", {"opener": "crnae"}, "did you mean crane"),
        ("", {"time_limit": -1}, "time_limit"),
    ],
)
def test_bad_arguments_are_named(moves, settings, message):
    with pytest.raises(InputError, match=message):
        next_move(moves, ORIGINAL, **settings)


def test_hard_mode_refuses_a_guess_that_drops_a_hint():
    with pytest.raises(InputError, match="does not allow candy after row 1"):
        exact("cecum GBYBB candy GBBBB", load_game(mode="hard"))


def test_an_own_tree_is_followed_only_where_it_can_be_played_out():
    advice = next_move("BGG", tree=PETS)
    assert (advice.guess, advice.source, advice.proved) == ("bar", "tree", False)
    cut = replace(PETS, root=Node("cat", {**PETS.root.next, "BGG": Node("bar")}))
    assert next_move("BGG", tree=cut).source == "search"
    hard = next_move("BGG", replace(PETS.game, mode="hard"), tree=PETS)
    assert (hard.guess, hard.source) == ("bat", "search")


def test_a_branch_whose_candidates_weigh_nothing_is_not_proved_by_its_tree():
    game = replace(PETS.game, weights=(0, 5, 0, 3, 0))
    tree = replace(PETS, game=game, claim=Claim("optimal"))
    assert (next_move(tree=tree).proved, next_move("BGG", tree=tree).proved) == (True, False)
    assert exact("cat BGG", game).expected < next_move("BGG", tree=tree).expected


def test_a_tree_of_fewest_misses_proves_nothing_of_the_mean():
    game = load_game(answers=["bat", "cat", "fat", "hat", "dog"], guesses="answers", max_guesses=2)
    tree = build_tree(game, "bat", objective="misses").tree
    risky, certain = next_move(tree=tree), next_move("BBB", tree=tree)
    assert (risky.objective, risky.proved, risky.lost) == ("misses", True, 2)
    assert (certain.objective, certain.proved) == ("expected", False)


def test_only_a_shipped_best_opener_has_the_scope_of_all_openers():
    assert next_move((), ORIGINAL).scope == "all"
    own = build_tree(PETS.game, "dog").tree
    assert (next_move(tree=own).scope, next_move("BBB", tree=own).scope) == ("opening", "all")


def test_an_opening_is_advised_whatever_the_feedback_and_then_the_best_play():
    game = replace(PETS.game, weights=None)
    said = play_out("cot", game, opener="dog,bar")
    assert [(each.guess, each.fixed) for each in said] == [("dog", 1), ("bar", 1), ("cot", 0)]
    assert (said[0].expected, said[0].scope, said[1].remaining) == (13 / 5, "opening", 1)
    assert exact("BGB BBB", game, opener=["dog", "bar"]).moves == (("dog", "BGB"), ("bar", "BBB"))


def test_an_opening_ends_where_it_is_left_or_forbidden():
    for moves, game, settings in [
        ("cat GBG", PETS.game, {}),
        ("dog BGB", replace(PETS.game, mode="hard"), {}),
        ("dog BGB", PETS.game, {"rejected": ["bar"]}),
    ]:
        advice = exact(moves, game, opener="dog bar", **settings)
        assert (advice.guess, advice.fixed) == ("cot", False)


def test_the_published_total_of_an_opening():
    advice = exact((), opener="adieu,story", allow_offensive=True)
    assert (advice.guess, advice.expected, advice.proved) == ("adieu", 8902 / 2315, True)


def test_advice_keeps_to_the_vocabulary_but_takes_any_guess():
    game = load_game("original", vocabulary="familiar")
    advice = exact("soare BBYBB", game, runners_up=3)
    assert {advice.guess, *(other.guess for other in advice.runners_up)} <= set(game.vocabulary)
    assert "soare" not in game.vocabulary
    assert advice.expected > exact("soare BBYBB").expected


def test_a_safe_game_wins_the_unlisted_words_too():
    game = load_game(answers=["bat", "cat"], guesses=["hat", "mat", "bhm"], max_guesses=2)
    plain, safe = exact((), game), exact((), replace(game, safe=True))
    assert (plain.expected, safe.guess, safe.expected, safe.lost) == (1.5, "bhm", 2, 0)
    assert all(len(play_out(word, replace(game, safe=True))) <= 2 for word in game.guesses)
    forced = exact((), replace(game, safe=True), opener="bat")
    assert (forced.lost, forced.chance, forced.proved, forced.objective) == (2, 1, True, "misses")


@pytest.mark.parametrize("seed", range(12))
def test_advice_that_says_safe_wins_every_legal_word(seed):
    game = replace(brute.random_game(random.Random(seed), 5, 6), safe=True)
    lost = sum(len(play_out(word, game)) > game.max_guesses for word in game.guesses)
    everything = replace(game, answers=game.guesses, weights=None, safe=False)
    assert lost == exact((), game).lost == brute.least_missed(everything)


def test_advice_is_shown_in_one_line():
    assert repr(exact(SHA_E)).endswith(": 6 left, 2.50 more guesses, proved>")
    assert len(repr(next_move())) < 100
    assert repr(exact("crane GGGGG")) == "<Advice: solved in 1>"


def random_position(seed):
    """A small game, a move, and the rest of the game as one of its own."""
    chance = random.Random(seed)
    while True:
        game, guess = (game := brute.random_game(chance)), chance.choice(game.guesses)
        moves = [(guess, feedback(guess, chance.choice(game.answers)))]
        weights = {word: w for word, w in game.weight_by_answer().items() if fits(word, moves)}
        if len(weights) > 1 and all(weights.values()) and game.max_guesses > 1:
            legal = tuple(word for word in game.guesses if is_legal(word, moves, game.mode))
            lists = {"answers": tuple(weights), "weights": tuple(weights.values())}
            return (
                game,
                moves,
                replace(game, guesses=legal, max_guesses=game.max_guesses - 1, **lists),
            )


@pytest.mark.parametrize("seed", range(60))
def test_advice_and_runners_up_match_brute_force(seed):
    game, moves, rest = random_position(seed)
    advice, whole = exact(moves, game, runners_up=3), sum(rest.weights)

    def value(guess):
        missed = brute.least_missed(rest, guess)
        return missed, 0 if missed else brute.best(rest, guess)[0]

    def reported(each):
        return round((1 - each.chance) * whole), round(each.expected * whole) * (each.chance == 1)

    useful = [w for w in rest.guesses if w in rest.answers or len(split(w, rest.answers)) > 1]
    given = [advice, *advice.runners_up]
    assert all(each.proved and reported(each) == value(each.guess) for each in given)
    assert [reported(each) for each in given] == sorted(map(value, useful))[:4]


def test_within_wins_the_most_by_then_and_uses_only_a_tree_built_for_that():
    game = load_game(answers=ORIGINAL.answers[::20], guesses=["salet"])
    quick, usual = (build_tree(game, "salet", within=each) for each in (2, None))
    for tree, source in ((quick.tree, "tree"), (usual.tree, "search"), (None, "search")):
        advice = exact((), game, opener="salet", within=2, tree=tree)
        assert (advice.source, advice.objective, advice.proved) == (source, "within", True)
        assert advice.chance_within == quick.won_within / len(game.answers)
    assert next_move(tree=quick.tree).within == 2
    assert exact("salet BBBBY", within=3).source != exact("salet BBBBY").source == "tree"


@pytest.mark.parametrize(("within", "chance"), [(1, 0), (6, 1), (9, 1)])
def test_an_aim_that_is_past_or_no_aim_at_all_leaves_the_mean(within, chance):
    advice = exact(SHA_E, within=within)
    assert (advice.objective, advice.expected, advice.chance_within) == ("expected", 2.5, chance)
