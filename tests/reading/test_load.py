import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game


def test_the_default_game():
    game = load_game()
    assert (game.name, game.mode, game.max_guesses) == ("nyt", "normal", 6)
    assert (len(game.guesses), game.weights, game.notes) == (14855, None, ())


def test_own_answers_keep_the_guesses_only_if_all_are_among_them():
    kept = load_game("original", answers=["REBUT", "cigar", "cigar"])
    assert (kept.answers, len(kept.guesses)) == (("cigar", "rebut"), 12972)
    assert "are kept" in kept.notes[0]
    alone = load_game("original", answers=iter(["cigar", "zzzzz"]))
    assert alone.guesses == ("cigar", "zzzzz")
    assert "does not allow zzzzz" in alone.notes[0]


def test_own_guesses_include_the_answers_and_report_other_lengths():
    game = load_game(answers=["cat", "dog"], guesses=["ant", "horse"])
    assert game.guesses == ("ant", "cat", "dog")
    assert "horse" in game.notes[0]


def test_excluded_words_can_still_be_guessed():
    game = load_game(answers=["cat", "dog", "ant"], guesses="answers", exclude=["CAT", "emu"])
    assert (game.answers, game.guesses) == (("ant", "dog"), ("ant", "cat", "dog"))
    assert "excluded 1 of the 3" in game.notes[0]
    assert "emu" in game.notes[0]


def test_nothing_need_be_excluded_yet(tmp_path):
    (tmp_path / "past.txt").touch()
    assert load_game(exclude=tmp_path / "past.txt") == load_game()


def test_only_a_bundled_games_lists_get_its_name(tmp_path):
    original = load_game("original")
    assert load_game(answers=original.answers, guesses=original.guesses).name == "original"
    assert load_game(exclude=["cigar"]).name == "nyt-custom"
    assert load_game("original", guesses="answers").name == "original-custom"
    assert load_game(answers=["cigar"]).name == "custom"
    for file, name in {"NYT.txt": "nyt-custom", "My list (2).txt": "my-list-2"}.items():
        (tmp_path / file).write_text("cigar")
        assert load_game(answers=str(tmp_path / file)).name == name


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "easy"}, "normal, hard, strict"),
        ({"feedback": "dots"}, "tiles or pegs"),
        ({"feedback": "pegs", "mode": "hard"}, "pegs cannot be played in hard mode"),
        ({"vocabulary": "familar"}, "choose all, clean or familiar"),
        ({"vocabulary": ["zzzzz"]}, "none of the game's guesses"),
        ({"max_guesses": 0}, "from 1 to 64"),
        ({"max_guesses": 65}, "from 1 to 64"),
        ({"answers": ["cat"], "length": 99}, "from 2 to 12"),
        ({"length": 6}, "give a list with --answers"),
        ({"answers": []}, "holds no words"),
        ({"answers": 5}, "a path or words"),
        ({"answers": ["cat", 5]}, "item 2"),
        ({"answers": ["a", "b"]}, "lengths from 2 to 1"),
        ({"answers": ["cat", "dog", "bird"]}, "2 of length 3, 1 of length 4.*--length.*bird"),
        ({"answers": ["cat"], "length": 4}, "no words of length 4"),
        ({"guesses": ["cat"]}, "no words of length 5"),
        ({"answers": ["cat"], "exclude": ["cat"]}, "excludes every answer"),
        ({"weights": [1, 2]}, "not list"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(InputError, match=message):
        load_game(**options)


def test_published_lists(shared_data):
    assert load_game("original", answers=shared_data / "upper-case.json") == load_game("original")
    extended = load_game(answers=shared_data / "answers-3158.txt")
    assert (len(extended.answers), len(extended.guesses)) == (3158, 14855)
    greek = load_game(answers=shared_data / "greek.txt")
    assert len(greek.answers) == 8095
    assert {"σ", "ς"} <= set("".join(greek.answers))


def test_a_published_list_with_debris(shared_data):
    with pytest.raises(InputError, match=r"script-debris\.txt, line 2315"):
        load_game(answers=shared_data / "script-debris.txt", length=5)


def test_a_published_list_of_mixed_lengths(shared_data):
    path = shared_data / "mixed-lengths.json"
    with pytest.raises(InputError, match=r"2,347 of length 4, 3,238 of length 5.*--length"):
        load_game(answers=path)
    game = load_game(answers=path, length=6)
    assert len(game.answers) == 4561
    assert "placeholders" in game.notes[0]
    assert "left out 32,835" in game.notes[1]


def test_a_vocabulary_holds_the_answers_and_only_legal_guesses():
    lists = {"answers": ["cat"], "guesses": ["dog", "ant"]}
    game = load_game(**lists, vocabulary=["DOG", "emu"], safe=True)
    assert (game.vocabulary, game.targets) == (("cat", "dog"), ("ant", "cat", "dog"))
    assert "left out: emu" in game.notes[0]
    assert load_game(**lists, vocabulary=["dog", "ant"]).vocabulary is None


def test_each_game_has_its_own_defaults():
    assert load_game(exclude=["cigar"]).vocabulary == load_game(vocabulary="clean").vocabulary
    assert load_game().vocabulary and load_game("original").vocabulary is None
    bulls = load_game("bulls-and-cows")
    assert (bulls.feedback, bulls.max_guesses) == ("pegs", 7)
    assert load_game("bulls-and-cows", max_guesses=6).max_guesses == 6
