import json
from datetime import date

import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.games import read_games
from wordle_tree.formats.reading.load import load_game

WORDS = "salet north month crane moist guess lucky false score daily happy"
GAME = load_game(answers=WORDS.split(), guesses="answers", max_guesses=4)
GAMES = ["salet north month", "crane moist"]
ONE, TWO = "2026-03-01", "2026-03-02"


@pytest.fixture
def read(tmp_path):
    def games(text, choice=""):
        (tmp_path / "log").write_text(text, encoding="utf-8")
        return read_games(f"{tmp_path / 'log'}{choice}", GAME, [])

    return games


def words(games):
    return [" ".join(guess for guess, _ in game.rows) for game in games]


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE} salet north month\n{TWO}: CRANE, MOIST",
        f"date,guess\n{ONE},salet\n{ONE},north\n{ONE},month\n{TWO},crane\n{TWO},moist",
        f"date,turn,word\n{ONE},1,salet\n,2,north\n,3,month\n{TWO},1,crane\n,2,moist",
        f"{ONE} 08:00 salet\n{ONE} 08:01 north\n{ONE} 08:02 month\n{TWO} crane\n{TWO} moist",
        f"Date,Answer,Guess 1,Guess 2,Score\n{ONE},month,salet,north,3\n{TWO},moist,crane,,2",
        f"Day;Word;Try 2;Try 1;Try 3\n{ONE};month;north;salet;month\n{TWO};moist;moist;crane;-",
        "date,puzzle,score,hard,guess1,guess2,guess3,note\n"
        f"{ONE},1716,3,no,salet,north,month,on the bus\n{TWO},1717,2,no,crane,moist,,lucky",
        "Daily games\n\ndate\tguesses\tfirst guess\tsecond guess\tthird guess\n"
        f"{ONE}\t3/6\tsalet\tnorth\tmonth\n{TWO}\t2/6\tcrane\tmoist",
        f"date,guesses\n{ONE},salet,north,month\ndate,guesses\n{TWO},crane,moist",
        f'guesses,date,hard mode\n"salet, north, month",{ONE},FALSE\ncrane moist,{TWO},FALSE',
        f"date guess 1 guess 2 guess 3\n{ONE} salet north month\n{TWO} crane moist",
        f"date,answer,guesses\n{ONE},month,salet north month\n2026-02-27,happy\n"
        f"{TWO},moist,crane moist",
        "date,guess\n46082,salet\n46082,north\n46082,month\n46083,crane\n46083,moist",
        "puzzle,tries,guesses\n1716.0,3.0,salet north month\n1717.0,2.0,crane moist",
        "puzzle,guesses\n1716,salet north month\n1717,crane moist",
        "Wordle 1,716 3/4\n\n⬛⬛⬛⬛🟨 SALET\n🟨🟩⬛🟩🟩 NORTH\n🟩🟩🟩🟩🟩 MONTH\nPhew!\n\n"
        "Wordle 1,717 2/4\n\n⬛⬛⬛⬛⬛ CRANE\n🟩🟩🟩🟩🟩 MOIST",
        f"{ONE}\nsalet\nnorth\nmonth\n\n{TWO}\ncrane\nmoist",
        "March 1, 2026:\n\nsalet north month\nMarch 2, 2026:\ncrane BBBBB\nmoist GGGGG",
        f'[{{"date": "{ONE}", "solution": "month", "guesses": ["salet", "north", "month"]}},'
        f' {{"date": "{TWO}", "solution": "moist", "guesses": ["crane", "moist", ""]}}]',
        f'{{"day": "{ONE}", "guesses": ["salet", "north", "month"], "won": true}}\n'
        f'{{"day": "{TWO}", "guesses": [{{"word": "crane"}}, {{"word": "moist"}}], "won": true}}',
        f'{{"by": "lucky", "a": {{"{ONE}": ["salet", "north", "month"], "{TWO}": "crane moist"}}}}',
    ],
)
def test_every_form_gives_the_same_games(read, text):
    games = read(text)
    assert words(games) == GAMES
    assert [game.day for game in games] == [date(2026, 3, 1), date(2026, 3, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "salet\nnorth\nmonth\n\ncrane\nmoist",
        '```json\n{"guesses": ["salet", "north", "month"]}\n{"guesses": "crane moist"}\n```',
        "puzzle,guess\n1,salet\n1,north\n1,month\n2,crane\n2,moist",
        "guess,answer\nsalet,month\nnorth,month\nmonth,month\ncrane,moist\nmoist,moist",
        "guess,feedback\nsalet,BBBBY\nnorth,YGBGG\nmonth,GGGGG\ncrane,BBBBB\nmoist,GGGGG",
        '[["salet", "north", "month"], ["crane", "moist"]]',
        '["salet north month", "crane moist"]',
        '{"games": [["salet", "north", "month"], ["crane", "moist"]]}',
        '{"first": ["salet", "north", "month"], "second": ["crane", "moist"]}',
        '{"a": {"guesses": "salet north month", "state": "WIN"}, "b": {"guesses": "crane moist"},'
        ' "c": {"guesses": "salet", "state": "IN_PROGRESS"}}',
        "guesses,time,mode\nsalet north month,10:01,daily\ncrane moist,11:00,daily",
        "salet north month\nWordle 7 2/4\n⬛⬛⬛⬛⬛ CRANE\n🟩🟩🟩🟩🟩 MOIST",
        "Wordle 7 3/4\n⬛⬛⬛⬛🟨 SALET\n🟨🟩⬛🟩🟩 NORTH\n🟩🟩🟩🟩🟩 MONTH\n\ncrane moist",
    ],
)
def test_games_without_dates_are_told_apart(read, text):
    assert words(read(text)) == GAMES


def test_a_game_keeps_its_place_and_its_tiles(read):
    text = 'date,guess 1,guess 2\n# mine\n2030-01-02,"CRANE",moist\n\n,guess bbbbb crane,,\n'
    assert [(game.where[-8:], game.day, game.rows) for game in read(text)] == [
        ("line 3: ", date(2030, 1, 2), [("crane", None), ("moist", None)]),
        ("line 5: ", None, [("guess", "BBBBB"), ("crane", None)]),
    ]
    assert words(read("guess")) == ["guess"]
    assert words(read("score month\ncrane moist")) == ["score month", "crane moist"]


def test_a_lost_game_ends_with_its_answer(read):
    text = "score,answer,guesses\nX/4,month,salet north crane moist"
    assert words(read(text)) == ["salet north crane moist month"]


def test_the_columns_of_guesses_can_be_named(read):
    text = f"date,start,then,mood\n{ONE},crane,moist,happy"
    assert words(read(text, ":start,then")) == ["crane moist"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no games"),
        ('[{"date": "2026-03-01", "solution": "month"}]', "has no games"),
        ("crnae moist", "line 1: .*did you mean"),
        ("guess\nsalet\nnorht\nmonth", "line 2: .*did you mean north"),
        ("date,guess 1,guess 2", "has no games"),
        ("answer,guess1,guess2\nmonth,salet,north", "line 2: this game is not finished"),
        ('{"board": ["salet", "north"], "state": "IN_PROGRESS"}', "not finished"),
        ("guesses,shown\nsalet north,bbbby ygbgg", "not finished"),
        ("guesses,shown\nsalet north,aaaab bcacc", "'shown' holds tiles that cannot be read"),
        ("guesses,victory\nsalet north crane moist,no", "'victory' holds yes or no"),
        ("guesses,result\nsalet north crane moist,defeat", "has the outcome 'defeat'"),
        ("guesses,ending\nsalet north crane moist,lost", "was lost"),
        ("guesses,tries\nsalet north crane moist,5", "was lost"),
        ("guesses,hard\nsalet month,very", "'very' cannot be this game's mode"),
        ("guesses,within\nsalet month,n/a", "'n/a' cannot be this game's within"),
        ('{"guesses": ["crane", "moist"], "data": {"rows": ["BBBBB", "BGGGG"]}}', "not finished"),
        (f"date,guess,a,b\n{ONE},crane,B,G\n{ONE},moist,G,B", "'a' holds tiles"),
        ("date,ann,bob\n2026-03-01,salet month,crane moist", "'ann' holds words"),
        ("game,guesses\nmonth,salet north crane moist", "'game' holds words"),
        ("guesses,tiles\n,GGGGG", "give the words that you played"),
        ("answer,guess1\nmnoth,salet", "line 2: .*did you mean month"),
        ("guess1,guess2,final\nsalet,north,month", "column 'final' holds words"),
        (f"date,word\n{ONE},month\n{TWO},moist\n2026-03-03,crane", "one word for each game"),
        ("opener,answer,guesses\nsalet,month,4", "line 2: this game is not finished"),
        (
            '{"guesses": ["salet", "north", "crane", "moist"], "won": false}',
            "item 1: this game was lost",
        ),
        ("score,guesses\nX,salet north crane moist", "line 2: this game was lost"),
        ("salet\nnorth\nmonth\ncrane\nmoist\nlucky", "6 guesses are too many"),
        ("turn,guess\n1,salet\n2,month\n1,crane\n2,moist", "took 2 guesses, but has 4"),
    ],
)
def test_what_is_doubtful_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "guesses,hard mode\nsalet month,TRUE",
        "guesses,rules\nsalet month,Hard",
        "guesses,shared\nsalet month,2/4*",
        '{"game": {"boardState": ["salet", "month"]}, "settings": {"hardMode": true}}',
        '{"isHard": true, "games": [{"guesses": ["salet", "month"]}]}',
    ],
)
def test_hard_mode_is_found_wherever_it_stands(read, text):
    assert [game.settings for game in read(text)] == [(("mode", "hard"),)]


@pytest.mark.parametrize(
    "tiles",
    [
        '["BBBBB", "GGGGG"]',
        "[[0, 0, 0, 0, 0], [2, 2, 2, 2, 2]]",
        '"⬜⬜⬜⬜⬜🟩🟩🟩🟩🟩"',
        json.dumps([["absent"] * 5, ["correct"] * 5, None]),
    ],
)
def test_tiles_are_found_under_any_name(read, tiles):
    [game] = read(f'{{"typed": ["crane", "moist"], "shown": {tiles}}}')
    assert game.rows == [("crane", "BBBBB"), ("moist", "GGGGG")]


def test_each_object_of_one_guess_keeps_its_tiles(read):
    turns = [{"word": "crane", "mask": "00000"}, {"word": "moist", "mask": "22222"}]
    games = read(json.dumps([{"word": "moist", "turns": turns}] * 2))
    assert [game.rows for game in games] == [[("crane", "BBBBB"), ("moist", "GGGGG")]] * 2
