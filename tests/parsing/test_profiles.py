import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.profile import DM, Profile
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.skills import CLASSIC, skill_key
from acme_tui.rules.task_time import TaskTime

CONVERSIONS = {  # from 4+ to 16+
    "": "Easy Average Difficult Formidable Staggering Impossible Hopeless",
    "MT": "Simple Routine Difficult - Formidable Impossible -",
    "TNE": "Easy Average Difficult Formidable Impossible - -",
    "T4": "Easy Average Difficult Formidable Impossible - -",
    "BITS": "Easy Average Difficult Formidable Staggering Impossible Hopeless",
}
SPELLINGS = [
    "Jack-o-T, JoT, J-o-T, JOAT, Jack of All Trades",
    "Electronics, Electronic, Elec",
    "Mechanical, Mechanics, Mech",
    "Medical, Medic, Medicine",
    "Engineering, Engnrng",
    "Forward Observer, Fwd Obsvr, FwdObsv",
    "Admin, Administration",
    "Communications, Commo, Comms",
    "Computer, Computers, Comp",
    "Gun Combat, GunCbt",
    "Blade Combat, BladeCbt",
    "Air/Raft, AIR / RAFT, airraft",
]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "To patch the hull: 9+; Vacc Suit, Dex; hasty, uncertain.",
            "To patch the hull: 9+; Vacc Suit, Dex; hasty, uncertain",
        ),
        ("patch the hull", "patch the hull: 8+"),
        ("9+ pilot dex", "9+; pilot, Dex"),
        ("To land: formidable; pilot", "To land: 10+; pilot"),
        ("To lift the hatch: 7; STRENGTH", "To lift the hatch: 7+; Str"),
        (
            "To dock at 06:00: 8+; Pilot or Ship's Boat, Int or Edu",
            "To dock at 06:00: 8+; Pilot or Ship's Boat, Int or Edu",
        ),
        (
            "To trace the leak:\nRoutine, [Engineering, Int], 5 minutes, (hazardous, "
            "Unskilled OK).",
            "To trace the leak: 6+; Engineering, Int; unskilled OK, hazardous, 3D x 5 minutes",
        ),
        (
            "To refit the turret: FORMIDABLE, gunnery, edu, 15 min.",
            "To refit the turret: 12+; gunnery, Edu; 3D x 15 minutes",
        ),
        ("To jump blind: T4 Impossible; Navigation", "To jump blind: 12+; Navigation"),
        ("To jump: Formidable, Navigation, Edu", "To jump: 10+; Navigation, Edu"),
        ("To jump: Difficult (2.5D); Navigation", "To jump: 8+; Navigation"),
        (
            "To bluff: Routine, Liaison, Soc, 1 min (confrontation)",
            "To bluff: 6+; Liaison, Soc; 3D minutes, (confrontation)",
        ),
        ("dock at 06:00", "dock at 06:00: 8+"),
        ("3 guards to fool", "3 guards to fool: 8+"),
        ("easy does it", "easy does it: 8+"),
        ("pilot the ship", "pilot the ship: 8+"),
        ("pilot dex", "8+; pilot, Dex"),
        ("formidable pilot", "10+; pilot"),
        (
            "fix it 9+ vacc suit int or edu hasty -1 dark room",
            "fix it: 9+; vacc suit, Int or Edu; hasty, -1 dark room",
        ),
        ("9+ basket weaving dex", "9+; basket weaving, Dex"),
        ("pilot dex 9+", "9+; pilot, Dex"),
        ("Medic, Dex, 9+; hasty", "9+; Medic, Dex; hasty"),
        ("gravatics int", "8+; gravatics, Int"),
        ("repair computer", "repair computer: 8+"),
        ("To land, Formidable, Medic, Dex", "To land: 10+; Medic, Dex"),
        ("To land. Formidable, Pilot, Dex, 1 min.", "To land: 12+; Pilot, Dex; 3D minutes"),
        ("To land (10+): Medic", "To land: 10+; Medic"),
        ("To land: 9 or better; Dex", "To land: 9+; Dex"),
        ("To land: Throw 9+; none", "To land: 9+"),
        ("8+; Pilot; hasty uncertain", "8+; Pilot; hasty, uncertain"),
        ("8+; Pilot; -1 dark +2 sight", "8+; Pilot; -1 dark, +2 sight"),
        ("8+; Pilot; +1 good computer, rifle +2", "8+; Pilot; +1 good computer, +2 rifle"),
        ("9+ pilot +1", "9+; pilot; +1"),
        ("fix it; Mechanical", "fix it: 8+; Mechanical"),
        ("fix it, mech, dex", "fix it: 8+; mech, Dex"),
        ("To fix it: Mechanical", "To fix it: 8+; Mechanical"),
        ("Part 2: the door: 8+; Str", "Part 2: the door: 8+; Str"),
        ("To con: 8+; Social Engineering", "To con: 8+; Social Engineering"),
        (
            "To fly: 8+; Vehicle (Grav), Int/Edu (hasty)",
            "To fly: 8+; Vehicle (Grav), Int or Edu; hasty",
        ),
        ("To go: 8 +; ; fog −2, DM+1, 3d, loudly", "To go: 8+; 3D, -2 fog, +1, (loudly)"),
        ("To go: 8+; hasty", "To go: 8+; hasty"),
        ("To go: 8+; Pilot; Dex", "To go: 8+; Pilot, Dex"),
        ("To defuse the bomb: DD 42", "To defuse the bomb: DD 42"),
        ("defuse it dd42 +10", "defuse it: DD 42; +10"),
        ("To defuse: DD Hard", "To defuse: DD 84"),
    ],
)
def test_profiles_as_typed(typed, read):
    assert str(read_profile(typed).profile) == read


@pytest.mark.parametrize(("system", "names"), CONVERSIONS.items())
def test_the_conversion_table(system, names):
    for tn, name in zip(range(4, 17, 2), names.split(), strict=True):
        if name != "-":
            assert read_profile(f"To try: {system} {name}; Pilot").profile.tn == tn


def test_the_preview_says_which_system_was_assumed():
    assert (
        "MegaTraveller (MT), by its shape"
        in read_profile("To refit: FORMIDABLE, gunnery, edu, 15 min.").remarks[0]
    )
    assert "Acme" in read_profile("To refit: Formidable").remarks[0]


@pytest.mark.parametrize(
    ("typed", "said", "part"),
    [
        (
            "To jump blind: MT Staggering; Navigation",
            "Simple, Routine, Difficult, Formidable, Impossible",
            "Staggering",
        ),
        ("To land: Formidible; Pilot", "Did you mean Formidable", "Formidible"),
        ("To land: 8+; Pilot-2", "Leave the level out", "Pilot-2"),
        ("To land: 8+; Pilot (hasty", "never closed", "(hasty"),
        ("To land: Pilot; 9+", "TN goes", "9+"),
        ("To land: Very Difficult; Pilot", "not a difficulty", "Very Difficult"),
        ("8+; safe, hazardous", "both", "safe"),
        ("8+; 999D", "from 1 to 10", ""),
        ("500+", "from 0 to 99", ""),
        ("x" * 2_001, "limit is 2,000", ""),
    ],
)
def test_an_error_points_at_the_part_not_read(typed, said, part):
    with pytest.raises(Refusal, match=said) as refused:
        read_profile(typed)
    assert refused.value.part == part


def test_one_skill_many_spellings():
    keys = [{skill_key(name) for name in group.split(", ")} for group in SPELLINGS]
    assert all(len(group) == 1 for group in keys)
    assert len(set.union(*keys)) == len(SPELLINGS)


def test_a_near_miss_is_never_a_silent_minus_five(crew):
    for typed, meant in (
        ("Gravatics", "Gravitics"),
        ("Navig", "Navigation"),
        ("Inteligence", "Intelligence"),
    ):
        assert f"Did you mean {meant}?" in crew.refuses("roll Marek", f"8+; {typed}")
    assert crew("roll Marek '8+; Gravatics!'")["dm"] == -5
    assert "Lacks Pilot: -5" in crew.text("odds Marek '8+; pilot'")
    crew("roster edit Pell --skills Stewrad-1")
    assert "Did you mean Stewrad?" in crew.refuses("roll Pell '8+; Steward'")


words = st.lists(
    st.sampled_from("open the door at 06:00 ship's [wounded] air/raft, quickly".split()), max_size=5
).map(" ".join)
profiles = st.builds(
    Profile,
    description=words.map(lambda text: text.strip(",")),
    tn=st.integers(0, 99),
    assets=st.lists(
        st.lists(st.sampled_from([*CLASSIC, *NAMES, "Basket Weaving"]), min_size=1, max_size=3).map(
            tuple
        ),
        max_size=4,
    ).map(tuple),
    dice=st.integers(2, 10),
    qualifiers=st.sampled_from(
        [(), ("hasty",), ("hasty", "uncertain", "safe"), ("unskilled OK", "hazardous")]
    ),
    dms=st.lists(
        st.builds(DM, st.integers(-9, 9), st.sampled_from(["", "laser sight", "fog"])), max_size=3
    ).map(tuple),
    notes=st.lists(st.sampled_from(["2 rounds", "fateful", "loudly"]), max_size=2).map(tuple),
    time=st.none() | st.builds(TaskTime, st.integers(1, 30), st.just("hour"), st.integers(0, 3)),
)


@settings(max_examples=500)
@given(profiles)
def test_what_we_print_reads_back_the_same(profile):
    assert read_profile(str(profile)).profile == profile


@settings(max_examples=1_500)
@given(
    st.text()
    | st.lists(
        st.sampled_from(
            [
                *":;,()[]+-!. ",
                " or ",
                "9",
                "9+",
                "DD",
                "MT ",
                "Routine",
                "pilot",
                "Dex",
                "3D",
                "x",
                "²",
                "5 min",
            ]
        )
    ).map("".join)
)
def test_any_text_gives_a_profile_that_can_be_tried_again_or_a_refusal(text):
    try:
        profile = read_profile(text).profile
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert 0 <= profile.tn <= 9_999
