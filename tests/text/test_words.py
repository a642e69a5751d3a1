import unicodedata

import pytest

from tests.sources.saved import from_lines, refusal, write


def words(text, *flags):
    return from_lines([text], *flags).bags[0].split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("किसान खेती करते हैं", "किसान खेती करते हैं"),
        ("我们喜欢学习经济", "我们 喜欢 学习 经济"),
        ("诺曼喜欢大学", "诺曼 喜欢 大学"),
        ("東京の大学", "東京 大学"),
        ("ドコモ、テレビドラマ、ｶﾒﾗ", "ドコモ テレビ ドラマ カメラ"),
        ("นักเรียนดื่มน้ำ", "นักเรียน ดื่ม น้ำ"),
        ("résumé " + unicodedata.normalize("NFD", "résumé"), "résumé résumé"),
        ("İstanbul istanbul", "istanbul istanbul"),
        ("Gebühr Straße Kranken\u00adversicherungsbeitrag", "gebühr straße krankenversicherungsbeitrag"),
        ("ﬁnance ＡＢＣ", "finance abc"),
        ("AI UK 2FA COVID-19 1999 3.5", "ai uk 2fa covid-19"),
        ("apple--pear plum—fig 'lime' Ann's", "apple pear plum fig lime ann"),
        ("\x1b[32mapple\x1b[0m", "apple"),
    ],
)
def test_words_stay_whole(text, expected):
    assert words(text, "--stop-words", "none") == sorted(expected.split())


def test_the_english_list_takes_function_words_only():
    content = "bill computer fire interest research system"
    assert words(f"{content} does did don't we've don’t we’ve") == content.split()


def test_addresses_and_markup_leave_nothing():
    text = "apple<br />pear &amp; https://a.example.com/x?y=z www.example.org ann.lee@example.com don #39;t quot;plum"
    assert words(text) == ["apple", "pear", "plum"]


def test_a_contraction_in_a_stop_list_spares_the_verb():
    assert words("won't won’t won", "--stop-words", write("stop.txt", "won't\n")) == ["won"]


def test_a_stop_list_from_windows():
    write("stop.txt", "\ufeffApple\r\nCAFÉ \r\nPear\r\n")
    assert words("apple café pear the plum", "--stop-words", "stop.txt") == ["plum", "the"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("German", "Der Hund und die Katze sind mit dem Mann in the Garten", "garten hund katze mann"),
        ("Spanish", "El perro y la gata de los vecinos están en una casa", "casa gata perro vecinos"),
        ("Russian", "Собака и кошка не были на улице, что является проблемой", "кошка проблемой собака улице"),
        ("Greek", "Είναι ότι το σπίτι ήταν όπως και η πόλη", "πόλη σπίτι"),
        ("French", "Le chat de l'hôtel est dans la cuisine avec un chien", "chat chien cuisine hôtel"),
        ("Japanese", "私は東京の大学で経済を勉強しています", "勉強 大学 東京 経済"),
    ],
)
def test_the_stop_list_is_chosen_and_named(language, text, expected):
    saved = from_lines([text])
    assert saved.bags == [expected]
    assert f"Stop words: {language}." in saved.notes


def test_language_overrules():
    assert words("the gift die hat", "--language", "de,en") == ["gift"]
    assert "--language xx" in refusal("-", "--language", "xx", stdin="apple", code=2)


def test_numbers_and_short_words_on_request():
    assert words("vitamin c 1999", "--keep-numbers", "--min-length", 1) == ["1999", "c", "vitamin"]
