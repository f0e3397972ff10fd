"""Typing in a choice or a list of names picks what was meant, or nothing."""

import pytest

from tests.ui.playing import playing


@pytest.fixture
def ranks(acme):
    for name in ("Ada Dunn", "Marek", "Mara Voss", "Doctor Null"):
        acme("roster add", name)
    return acme


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d", "Doctor Null"),
        ("n", "Doctor Null"),
        ("marek", "Marek"),
        ("mara", "Mara Voss"),
        ("mm", "Mara Voss"),
        ("v", "Mara Voss"),
        ("q\bm", "Marek"),
    ],
)
def test_a_name_is_found_by_its_rank_or_any_of_its_words(ranks, typed, meant):
    with playing(ranks.folder) as press:
        press(f"3aLens\r50{{team}}{typed} \r")
    assert list(ranks("project show Lens")["bonuses"]) == [meant]


def test_nobody_is_ticked_and_nothing_is_saved_after_a_name_that_is_not_there(ranks):
    with playing(ranks.folder) as press:
        shown = press("3aLens\r50{team}d q *=\r")
        assert "is not a name here" in shown
        assert "[x]" not in shown
        assert ranks("project list") == []
        assert "is not a name here" not in press("\b")
        press("\r")
    assert list(ranks("project show Lens")["bonuses"]) == ["Doctor Null"]


@pytest.mark.parametrize("sentence", ["He pays in gold", "you see any spy", " no one knows"])
def test_a_sentence_typed_in_a_choice_changes_nothing_and_stops_the_form(acme, sentence):
    with playing(acme.folder) as press:
        shown = press(f"6nThe Duke{{public}}{sentence}\r")
        assert "‹ no ›" in shown
        assert "‹ yes ›" not in shown
        assert "not one of the choices" in shown
        assert acme("page list") == []
        press("\b\r")
    assert acme("page show Duke")["public"] is False


@pytest.mark.parametrize(
    ("typed", "secret"),
    [(" ", True), ("  ", False), ("y", True), ("yes", True), ("yn", False), ("←", True)],
)
def test_a_choice_takes_space_an_arrow_a_letter_or_its_word(acme, typed, secret):
    with playing(acme.folder) as press:
        press(f"mA clue\t{typed}\r")
    assert acme("log --kind note")[-1]["secret"] is secret


@pytest.mark.parametrize("key", ["\t", "\r"])
def test_a_pages_text_follows_its_title(acme, key):
    with playing(acme.folder) as press:
        press(f"6nThe Duke{key}He pays in gold^s")
    page = acme("page show Duke")
    assert (page["text"], page["public"]) == ("He pays in gold", False)
