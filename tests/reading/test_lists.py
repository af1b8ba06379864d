import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.lists import read_words
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.limits import MAX_WORDS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "list.txt"

    def write(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return path

    return write


def read(path, notes=None):
    return read_words(path, "list", [] if notes is None else notes)


@pytest.mark.parametrize(
    "text",
    [
        "cigar\nrebut\nseñor",
        "CIGAR Rebut\tSEN\u0303OR\n\ncigar\n",
        "cigar, rebut, señor,",
        "cigar;rebut\nseñor;",
        '"cigar","rebut",\n"señor"',
        "# my words\ncigar # the first\n#sissy\nrebut\n// more\nseñor\n",
        '["cigar", "rebut", "se\\u00f1or"]',
        "export default ['cigar', 'rebut', 'señor',];\n",
        '// list\nexport const words: string[] = [\n"cigar", /* 1 */ "rebut", "señor"] as const;',
        "const words = ['cigar', 'rebut', 'señor'];\nexport default words;",
        "WORDS = {'words': ['cigar', 'rebut', 'señor']}",
        '```json\n["cigar", "rebut", "señor"]\n```',
        '[{"day": 1, "word": "cigar"}, {"word": "rebut"}, {"word": "señor", "tags": []}]',
        '{"cigar": 1, "rebut": 2, "señor": 3}',
        "words\ncigar\nrebut\nseñor",
        "My list\n\nWord\ncigar\nrebut\nseñor",
        "answers\ncigar\nrebut\nseñor",
        "word,occurrence,day\ncigar,1e-6,0\nrebut,2e-7,\nseñor,0.5,\n",
        "words,count\ncigar,1\nrebut,2\nwords,count\nseñor,3\n",
        "Words\n;;\nDay;Word;Weight\n1;cigar;0,5\n2;rebut;1,5\n3;señor;2\n;;\n",
        "sep=;\nword;day\ncigar;1\nrebut;2\nseñor;3",
        "#\tdate\tsolution\n1\tJun 19, 2021\tCIGAR\n2\tJun 20, 2021\tREBUT\n3\t\tSEÑOR",
        'word,meaning\ncigar,"rolled, to smoke"\nrebut,to deny\nseñor,sir',
        ",word\n0,cigar\n1,rebut\n2,señor",
        "2021-06-19 cigar\n2021-06-20 rebut\n2021-06-21 señor",
        "1. cigar\n2. rebut\n3. señor",
        "lemma,score\ncigar,1\nrebut,2\nseñor,3",
        "Vokabel;Anzahl\ncigar;1\nrebut;2\nseñor;3",
        "word,count\ncigar,1\nrebut,2\nseñor,3\nTotal,6",
        '{"2030-01-01": "cigar", "2030-01-02": "rebut", "2030-01-03": "señor"}',
        '{"1": {"solution": "cigar"}, "2": {"solution": "rebut"}, "3": {"solution": "señor"}}',
        '{"cigar": {"first": "2030-01-01"}, "rebut": [[2, "1/2/30"]], "señor": []}',
        '{"cigar": true, "rebut": true, "señor": true}',
        '{"cigar": "a smoke", "rebut": "to deny", "señor": "a sir"}',
        '{"c": ["cigar"], "r": ["rebut"], "s": ["señor"]}',
        '{"language": "en", "count": 3, "list": ["cigar", "rebut", "señor"]}',
        '{"solution": "cigar"}\n{"solution": "rebut"}\n{"solution": "señor"}',
        '[{"length": 5, "words": ["cigar", "rebut", "señor"]}]',
        '[{"w": "cigar", "n": 1}, {"w": "rebut", "n": 2}, {"w": "señor", "n": 3}]',
        '[["words", "count"], ["cigar", 1], ["rebut", 2], ["señor", 3]]',
        "W = [('cigar', 1),  # don't\n('rebut', 2), ('señor', None)]",
        "const sizes = [4, 5];\nconst w = new Set([`cigar`, 'rebut', 'señor']);",
        "const w = ['cigar'].concat(['rebut', 'señor']);\nfunction f(i) { return w[i]; }",
        "Day\tPuzzle #\tWord\n1/1/2030\t1\tcigar\n1/2/2030\t2\trebut\n1/3/2030\t3\tseñor",
        'word,"the # of uses"\ncigar,1 # few\nrebut,2\nseñor,3',
        "My club words (2030). 3 words.\n\nCIGAR\nREBUT\nSEÑOR",
        "Top 100 words\ncigar rebut\nseñor cigar\nrebut señor",
        "Top 100 words\ncigar 5\nrebut 4\nseñor 3",
        'word,meaning\ncigar,"rolled\nto smoke"\nrebut,to deny\nseñor,sir',
        "| Word | Uses |\n|---|--:|\n| cigar | 1 |\n| rebut | 2 |\n| señor | 3 |",
        "Wordle answers\ncigar\nrebut\nseñor",
        "Wordle answers\ncigar 50\nrebut 7\nseñor 3",
        "Words\ncigar,1\nrebut,2\nseñor,3",
        "Words we like\n1/1/2030 cigar\n1/2/2030 rebut\n1/3/2030 señor",
        "List 1\n2030-01-01,1,cigar\n2030-01-02,2,rebut\n2030-01-03,3,señor",
        "word\tuses\t#\ncigar\t5\t1\nrebut\t7\t2\nseñor\t2\t3",
        "| # | word |\n|---|---|\n| 1 | cigar |\n| 2 | rebut |\n| 3 | señor |",
        "Saved on 2030-01-02\nword\ncigar\nrebut\nseñor",
        "const w = ['cigar', 'rebut', 'se\\xf1or', // last\n];\nmodule.exports = {w};",
        "word,day\ncigar,1\nrebut,2\nseñor,3\nTotal,6",
        "ｃｉｇａｒ\nrebut\nseñor",
        '"cigar"," rebut"," señor"',
        "'use strict';\n['cigar', 'rebut', 'señor']",
        "const words =\n  ['cigar', 'rebut', 'señor'];\nexport default words;",
        "const size = 5;\nconst w = Object.freeze({cigar: 1, rebut: 2, señor: 3});",
        '{"7": {"w": "cigar", "n": 1}, "8": {"w": "rebut", "n": 2}, "9": {"w": "señor", "n": 3}}',
        '{"cigar": "2030-01-01", "rebut": ["2030-01-02", "2031-01-02"], "señor": null}',
        '{"version": 2, "data": {"cigar": true, "rebut": true, "señor": true}}',
        "Jun 19 2021 Day 0 CIGAR\nJun 20 2021 Day 1 REBUT\nJun 21 2021 Day 2 SEÑOR",
    ],
)
def test_every_form_gives_the_same_list(save, text):
    assert read(save(text)) == ["cigar", "rebut", "señor"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cigar\nwords\nrebut", "cigar rebut words"),
        ("cigar\nwords", "cigar words"),
        ("word\nwords\ncigar", "cigar words"),
        ("guess\ncigar", "cigar guess"),
        ("guess", "guess"),
        ("words,count\ncigar,rebut", "cigar count rebut words"),
        ("cigar,#DIV/0!\nrebut,2\nsissy,3", "cigar rebut sissy"),
        ("words,5\ncigar,2", "cigar words"),
        ("cigar,1\nrebut,2\ntotal,9", "cigar rebut total"),
        ("62731\n10007", "10007 62731"),
        ("62731,10007\n10009,10037", "10007 10009 10037 62731"),
        ("[62731, 10007]", "10007 62731"),
        ("62731,5\n10007,12", "10007 62731"),
        ("111/37=3\n12+35=47", "111/37=3 12+35=47"),
        ("date,word", ""),
        ("word,weight", ""),
        ("cigar,words\nrebut,sissy\nhumph,sale", "cigar humph rebut sale sissy words"),
        ("a,answer,ant\nbe,bee,beer\ncat,cart,car", "a answer ant be bee beer car cart cat"),
        ("[0123, 4567]", "0123 4567"),
        ('{"id": 7, "solution": "cigar", "print_date": "2030-01-01"}', "cigar"),
        ('{"the": 900, "word": 30}', "the word"),
        ("day,w\n1,cigar\n2,rebut\n3,total", "cigar rebut total"),
        ('{"the": null, "word": null}', "the word"),
        ('{"a": {"seen": 1}, "word": {"seen": 2}}', "a word"),
        (
            "game drill of answer garden\nstand intro a scare arson",
            "a answer arson drill game garden intro of scare stand",
        ),
        ("word;pos\nto;verb\ncigar;noun\nsmoke;verb\nbe;verb", "be cigar smoke to"),
        ("cat dog\ncigar\nrebut", "cat cigar dog rebut"),
    ],
)
def test_words_are_told_from_headers_and_weights(save, text, words):
    assert read(save(text)) == words.split()


def test_a_header_that_could_be_a_word_is_reported(save):
    notes = []
    assert read(save("words\nworld"), notes) == ["world"]
    assert "'words' on line 1" in notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('cigar\n\nshave"\n', "list.txt, line 3: 'shave\"' is not a word"),
        ('shave"\nwords\ncigar', "line 1: 'shave\"' is not a word"),
        ("cigar\nrebut\n12345\n", "line 3: '12345' is not a word"),
        ('[\n"cigar",\n"re but"]', "item 2: 're but' is not a word"),
        ('[\n"cigar",\n"rebut"', "line 1: this bracket is never closed"),
        ('["cigar", null]', "the word is missing"),
        ('a = ["cigar"];\nb = ["rebut"]', r"2 lists of words \(a, b\)"),
        ('{"answers": ["cigar"], "guesses": ["rebut"]}', r"2 lists of words \(answers, guesses\)"),
        ('[["cigar", "rebut"]]', r"2 lists of words \(1, 2\)"),
        ('{"monday": "cigar", "friday": "rebut"}', r"\(keys, values\)"),
        ('{"en": {"words": ["cigar"]}, "es": {"words": ["señor"]}}', "en.words, es.words"),
        ('["cigar", false]', "'<false>' is not a word"),
        ("W = ['cigar', False]", "'<False>' is not a word"),
        ("W = ['cigar', None]", "the word is missing"),
        ('["cigar" "rebut"]', "broken near"),
        ('["cigar"]\nrebut', "line 2: text stands outside the list"),
        ('[{"word": "cigar"}, {"day": 2}]', "item 2: the word is missing"),
        ('{"id": 1234, "day": 56}'.join("[]"), "no column of words"),
        ('word,note\ncigar,"open\nrebut,shut', "line 2: a quote is never closed"),
        ("[" + "1," * 5_000_001 + "1]", "more than 5,000,000 values"),
        ("[" * 100_000, "levels of brackets"),
        ("word,day\ncigar,1\n,2", "line 3: the word is missing"),
        ("word,day\ncigar,1\nrebut,2,sissy", "line 3: .* unlike the 2 columns"),
        ("[cigar, rebut]", "'<cigar>' is not a word"),
        (
            "crane, moist, sale\nawful, salet, north\nmonth, shake, share",
            "line 1 .*correct 'crane, moist, sale'",
        ),
        ('crane moist shave" a\ncigar rebut\nsissy humph', "line 1 could be a title"),
        ("Daily Wordle answers\ncigar\nrebut", "the word 'Daily': start a title with #"),
        ("Daily games\n" + "cigar\nrebut\n" * 3, "line 1 could be a title"),
        ("word,day\n,1234\n,1235", "no column of words"),
        ("My dictionary\na\nan\nant\nanti", "line 1 could be a title"),
        ("5,crane\nmoist,2\nawful,3", "line 1 could be a title"),
        ('{"title": "words", "words": "crane,moist,awful"}', "awful' is not a word"),
        ('{"title": "My list", "items": "crane moist awful"}', "no column of words"),
        ("const A = ['cigar'], B = ['rebut'];\nconst W = [...A, ...B];", r"2 lists .*\(A, B\)"),
        ("import EXTRA from 'x';\nexport default ['cigar', EXTRA];", "'<EXTRA>' is not a word"),
        ("export default [OTHER, WORDS];", "'<OTHER>' is not a word"),
        ("word,count\n" + "a," * 1_000_000, "more than 500,000 entries"),
        ('["' + "\\n" * 5_000_001 + '"]', "more than 5,000,000 values or escapes"),
        (("cigar," + "1," * 2000 + "\n") * 2, "more than 1,000 columns"),
        ("a" * 1_000_000, "is not a word"),
        ("cigar\n" * (MAX_WORDS + 99), "more than 500,000 entries"),
        (json.dumps(["cigar"] * (MAX_WORDS + 1)), "more than 500,000 entries"),
        pytest.param("cigar " * (MAX_WORDS + 1), "more than 500,000", marks=pytest.mark.slow),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_fault_is_named(save, text, message):
    with pytest.raises(InputError, match=message):
        read(save(text))


def test_one_of_two_lists_is_chosen_by_name(save):
    path = save('const solutions = ["crane", "moist"];\nconst extra = ["salet"];')
    with pytest.raises(InputError, match=r"\(solutions, extra\).*--answers .*list\.txt:solutions"):
        load_game(answers=path)
    game = load_game(answers=f"{path}:solutions", guesses=f"{path}:extra")
    assert (game.name, game.answers, len(game.guesses)) == ("list", ("crane", "moist"), 3)
    assert read(f"{path}:solutions,extra") == ["crane", "moist", "salet"]
    with pytest.raises(InputError, match="no list or column 'other': choose from solutions"):
        read(f"{path}:other")


def test_a_column_is_chosen_over_the_usual_one(save):
    path = save("opener,answer\nsalet,cigar")
    assert read(path) == ["cigar"]
    assert read(f"{path}:opener") == ["salet"]


def test_only_a_dictionary_may_hold_entries_that_are_not_words(save):
    path = save("the 900\n'd 800\ndr. 700\ncrane 30\nmoist 20\nawful 10\n")
    game = load_game(answers=path, weights=path, length=5)
    assert (game.answers, game.weights) == (("awful", "crane", "moist"), (1, 3, 2))
    assert any("left out 2 entries that are not words ('d, dr.)" in note for note in game.notes)
    with pytest.raises(InputError, match=r"line 2.*--length"):
        load_game(answers=path)
    with pytest.raises(InputError, match="line 3"):
        load_game(answers=save('cigar\nrebut\nshave"'), length=5)


def test_mixed_encodings_are_refused(save):
    (path := save("")).write_bytes("señor\n".encode() + "größe\n".encode("cp1252"))
    with pytest.raises(InputError, match="line 2: this is not Unicode"):
        read(path)


FORMS = [
    "\r\n".join,
    " ".join,
    ", ".join,
    ";".join,
    json.dumps,
    lambda words: f"const words = {words!r};",
    lambda words: json.dumps(dict.fromkeys(words, 1)),
    lambda words: json.dumps({f"2030-01-{day:02}": word for day, word in enumerate(words, 1)}),
    lambda words: json.dumps({"data": [{"id": 1, "word": word} for word in words]}),
    lambda words: "Export\nid;word\n" + "".join(f"{i};{word}\n" for i, word in enumerate(words)),
]


@seeded
@given(
    st.sampled_from(["abcde", "ñßıöç", "αβγς", "їжак", "0123456789"]).flatmap(
        lambda alphabet: st.lists(st.text(alphabet, min_size=5, max_size=5), min_size=1)
    ),
    st.sampled_from(FORMS),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_list_survives_being_saved(save, words, form, encoding):
    assert read(save(form(words), encoding)) == sorted(set(words))


TITLES = ["Wordle answers", "Top 100 words", "As of 2030-01-02", "Saved today:", "List 1"]


@seeded
@given(
    st.lists(
        st.sampled_from(["cigar", "rebut", "sissy", "guess", "count", "index", "false"]),
        min_size=3,
        unique=True,
    ),
    st.lists(st.sampled_from(["id", "date", "uses"]), unique=True).flatmap(
        lambda names: st.permutations([*names, "word"])
    ),
    st.sampled_from([",", ";", "\t", " ", " | "]),
    st.lists(st.sampled_from(TITLES), max_size=1),
    st.booleans(),
)
def test_any_table_gives_its_words_under_any_title(
    save, words, names, delimiter, title, has_header
):
    rows = [
        {"word": word, "id": str(day), "date": f"2030-01-{day:02}", "uses": f"{day}.5"}
        for day, word in enumerate(words, 1)
    ]
    lines = [names] * has_header + [[row[name] for name in names] for row in rows]
    assert read(save("\n".join(title + [delimiter.join(line) for line in lines]))) == sorted(words)


PIECES = [
    *("cigar", "rebut", "word", "words", "weight", "total", "1", "0,5", "1.234", "1e999", "-2"),
    *"\n\n\n,,;;\t :\"'[]{}#\\*=",
    *("cigar,1\n", "rebut;2\n", "word,count\n", "/*", "null", "\\ud800", "İ", "\x85"),
    *("x = ", "true", "2030-01-01", '"cigar"', '"word":', '{"a":', '["', '"]', "`", "(", ")"),
]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25), st.booleans())
def test_any_file_gives_a_sound_game_or_one_line_of_refusal(save, pieces, weighted):
    path = save("".join(pieces))
    try:
        game = load_game(answers=path, guesses="answers", weights=path if weighted else None)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        assert str(path) in str(error)
    else:
        assert {len(word) for word in game.guesses} == {game.length}
        assert sum(game.weight_by_answer().values()) > 0


SCALARS = st.sampled_from(["cigar", "rebut", "word", "c", "2030-01-01", "a b", "", "7"])
VALUES = st.recursive(
    SCALARS | st.sampled_from([None, True, 3, 0.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(SCALARS, inner, max_size=3),
    max_leaves=8,
)


@seeded
@given(VALUES)
def test_json_of_any_shape_gives_only_its_own_words_and_the_same_as_python(save, value):
    def outcome(text):
        try:
            return read(save(text))
        except InputError:
            return None

    words = outcome(json.dumps({"data": [value]}))
    assert words == outcome(repr({"data": [value]}))
    assert set(words or []) <= {"cigar", "rebut", "word", "c", "7", "3"}
