import pytest


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ex-Marine Force Commander Dmitri Voss", "Dmitri"),
        ("Agent Sable", "Sable"),
        ("Retired Rear Admiral Sir Tam Okonkwo", "Tam"),
        ("Lance Corporal Ames", "Ames"),
        ("Lieutenant-Colonel Ida Brook", "Ida"),
        ("Merchant 2nd Officer Odile Ferrán", "Odile"),
        ("Lance Ames", "Lance"),
        ("Hunter Voss", "Hunter"),
        ("Scout", "Scout"),
    ],
)
def test_a_short_name_is_the_first_word_after_any_rank(acme, name, short):
    acme("roster add", name)
    assert list(acme.state.short_names.values()) == [short]
