"""A session told as a story. The sentences expected here are written from what was played."""

import pytest

from acme_tui import Campaign
from acme_tui.campaign.recap.story import every_recap, recap
from acme_tui.service.live import LiveCampaign
from tests.ui.playing import playing, says


@pytest.fixture
def game(crew):
    crew("session start")
    return crew


def play(game, *lines):
    """The id of the first entry of each."""
    return [game.logs(line) for line in lines]


def story(game, heading="What happened", flags="--players"):
    return game(f"recap {flags}")["story"].get(heading, [])


def test_with_nothing_starred_it_picks_what_mattered_in_the_order_of_play(game):
    play(
        game,
        "roll Marek 'To open a tin: 4+' --dice 3,3",
        "roll Ysolde 'To land blind: 12+' --dice 6,6",
        "roll Pell 'To find a bar: 8+' --dice 3,4",
        "roll Marek 'To force the airlock: 9+' --dice 1,2",
        "roster hit Marek 'End 2'",
        "roster hit Marek 'Str 1, End 1'",
        "advance '1w jump to Efate'",
        "stock add credits 900 --reason 'the cargo'",
        "award party 50 --reason 'getting there'",
        "note 'Efate is at war'",
    )
    assert story(game) == [
        "Ysolde manages to land blind, against the odds (3%).",
        "Marek tries to force the airlock, and has a mishap.",
        "Marek is wounded, and loses 1 Str and 3 End.",
        "7 days pass: jump to Efate.",
        "The party gains 900 credits: the cargo.",
        "Everyone earns 50 EXPS for getting there.",
        "Efate is at war.",
    ]


def test_it_leads_with_what_was_starred_and_tells_each_thing_once(game):
    _, hop = play(game, "note Dawn", "roll Marek 'To hop: 8+' --dice 4,4")
    play(game, f"star {hop}", f"annotate {hop} 'Nobody saw'", f"annotate {hop} Ssh --secret")
    told = game("recap --players")["story"]
    assert list(told) == ["Highlights", "What happened", "Where things stand"]
    assert told["Highlights"] == ["Marek manages to hop. Nobody saw."]
    assert told["What happened"] == ["Dawn."]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            ["party 'To hide: 8+' --dice '44 34 55 21 33'"],
            "The party tries to hide. Ysolde and Tamsin succeed; Marek and Pell fail; "
            "Brandt has a mishap.",
        ),
        (
            ["roll Pell 'To swim: 8+' --dice 4,4", "roll Marek 'To swim: 8+' --dice 5,4"],
            "Marek and Pell try to swim, and both succeed.",
        ),
        (["roll Pell 'To pick it: 8+' --dice 3,4"] * 3, "Pell fails to pick it, three times over."),
        (
            ["roll Pell 'To pick it: 8+' --dice 1,1", "roll Pell 'To pick it: 8+' --dice 6,3"],
            "Pell manages to pick it, after a mishap.",
        ),
        (["roll Pell 'Big leap: 8+' --dice 1,1"], 'Pell tries "Big leap", and has a mishap.'),
        (
            ["roll Ysolde '12+; Pilot' --dice 1,1"],
            "Ysolde tries a task of Pilot, and has a mishap.",
        ),
        (
            ["contest Pell 'To haggle: 8+' @Broker --dice 3,3 --their-dice 4,4"],
            "Against Broker, Pell tries to haggle, and loses.",
        ),
        (
            ["contest Pell 8+ Marek --dice 3,3 --their-dice 3,3"],
            "Pell takes on Marek, and it is a tie.",
        ),
        (
            ["roll Pell 'Patch the hull: 8+' --dice 1,1"],
            "Pell tries to patch the hull, and has a mishap.",
        ),
        (["roster retire Pell"], "Pell leaves the party."),
        (["advance 3d", "roll Pell 4+ --dice 3,3", "advance 2d"], "5 days pass."),
    ],
)
def test_what_belongs_together_is_one_line(game, lines, told):
    play(game, *lines)
    assert story(game) == [told]


def test_players_get_only_what_they_were_told(game):
    play(
        game,
        "roster add Spy --npc --skills Recon-2",
        "party 'To listen: 7+; uncertain' --who Marek --who Pell --dice '61 36'",
        "contest Pell 'To lose the tail: 8+' Spy 'To kill: 8+; Recon' --dice 4,4 --their-dice 5,5",
        "roll Pell 'To resist the drug: 8+' --dice 1,1 --secret",
    )
    assert story(game) == [
        "Two try to listen. Marek succeeds; Pell cannot be sure.",
        "Against Spy, Pell tries to lose the tail, and loses.",
    ]
    assert story(game, flags="")[::2] == [
        "(Secret) Marek and Pell try to listen, and both succeed.",
        "(Secret) Pell tries to resist the drug, and has a mishap.",
    ]


def test_downtime_is_one_passage_and_what_came_of_it(game):
    game.with_drives()
    play(
        game,
        "stock add credits 1000",
        "remind Rent 30d --every 30d --quiet --public --stock 'credits -100'",
        "roster hit Marek 'Str 2' --recovery 10d",
        "advance '10d refit at Regina'",
        "advance '74d refit at Regina'",
    )
    lose = "project roll Drives --dice 1,1,1,1,1 --reduction"
    play(game, f"{lose} 1,1,1,1,1", "advance '84d refit at Regina'", f"{lose} 2,2,2,2,2")
    assert story(game) == [
        "Work begins on Better Drives, led by Ysolde.",
        "The party gains 1,000 credits.",
        "Marek is wounded, and loses 2 Str.",
        "168 days pass: refit at Regina.",
        "Marek recovers.",
        "The party spends 500 credits: Rent (five times).",
        "Work on Better Drives has two setbacks, but its DD falls from 200 to 185. "
        "The team earns 630 EXPS.",
    ]


def test_a_clue_and_a_correction_are_told_in_the_session_in_which_players_learnt_them(game):
    clue, berth, unsure = play(
        game,
        "note 'The broker lies' --secret",
        "note 'The berth is Cr20'",
        "roll Pell 'To peek: 8+; uncertain' --dice 4,1",
    )
    play(game, "session end", "session start", f"reveal {clue}")
    play(game, f"correct {berth} --text 'The berth is Cr200'", f"correct {unsure} --dice 4,6")
    assert story(game, "What came to light") == ["In session 1: The broker lies."]
    assert story(game, "Corrections") == ["In session 1: The berth is Cr200."]
    assert story(game, flags="1 --players") == ["The berth is Cr200."]
    assert len(story(game, "Corrections", flags="")) == 2
    view = LiveCampaign(game.folder, masked=True).view()
    assert recap(view.state, view.history).story == game("recap --players")["story"]


def test_it_ends_with_where_things_stand_and_an_old_one_with_where_they_stood(game):
    play(
        game,
        "stock add credits 300",
        "stock add credits 9000 --secret",
        "roster hit Marek 'Str 1'",
        "roster edit Brandt --exps 9000",
        "remind Ambush 2d",
        "remind Fair 9d --public",
        "page add 'Who pays?' --pin --public",
        "session end",
        "session start",
    )
    ready = game.state.persona("Brandt").ready_for_level
    assert story(game, "Where things stand", "1 --players") == [
        "It is 001-1105.",
        "The party has 300 credits.",
        "Marek is still wounded.",
        f"Brandt is ready for Level {ready}.",
        'Still open: "Who pays?"',
        "Coming up: Fair on 010-1105.",
    ]
    play(game, "advance 1d", "stock spend credits 450")
    assert story(game, "Where things stand")[1] == "The party has a debt of 150 credits."
    assert story(game, "Where things stand", "1 --players") == [
        "The session ended on 001-1105.",
        "The party then had 300 credits.",
    ]


def test_an_opening_and_dropped_lines_reach_every_reader_and_can_be_undone(game):
    game("roster edit Ysolde --player Kim")
    _, first = play(game, "note Dawn", "party 'To hide: 8+'")
    play(game, "recap-opening 'A *long* night.'", f"recap-drop {first + 2}", "recap-drop Date")
    for reader in ("recap", "recap --players", "--as Kim recap"):
        assert game.text(reader) == (
            "## Session 1: 001-1105\n\nA \\*long\\* night.\n\n**What happened**\n\n- Dawn.\n"
        )
    assert LiveCampaign(game.folder, player="Kim").recap(1, with_secrets=True)().story == {
        "What happened": ["Dawn."]
    }
    play(game, f"recap-drop {first + 2} --off", "undo", "undo", "recap-opening ''")
    assert game("recap")["opening"] == ""
    assert story(game) == ["Dawn."]
    assert story(game, "Where things stand") == ["It is 001-1105."]
    assert game("check")["ok"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("recap-drop weather", "is no line"),
        ("recap-drop 9999", "9999"),
        ("recap-drop date --off", "not dropped"),
        ("recap-drop date --session 4", "no session 4"),
        ("recap-opening ''", "has no opening"),
    ],
)
def test_what_cannot_be_done_to_a_recap_is_refused(game, line, cause):
    assert cause in game.refuses(line)


@pytest.mark.parametrize("mask", ["", "z"])
def test_the_referee_makes_it_ready_and_copies_it_by_keys(game, mask):
    play(game, "note Ssh --secret", "note Dawn", "note Noon", "note Dusk")
    with playing(game.folder) as press:
        shown = press(f"{mask}C↓DoAt last.^s")
        assert says("At last. What happened ▸ Dawn. - (Dropped) Noon.", shown)
        assert ("(Secret) Ssh" in press("vy")) == (not mask)
        assert press.app.clipboard == game.text("recap --players")
    assert story(game) == ["Dawn.", "Dusk."]


def test_time_is_not_told_ahead_of_what_was_done_in_the_middle_of_it(game):
    play(game, "advance 5d", "stock add ore 3", "advance 20d")
    assert story(game) == ["5 days pass.", "The party gains 3 ore.", "20 days pass."]


def test_a_revealed_roll_stays_in_its_own_session_and_comes_to_light_in_the_next(game):
    (first,) = play(game, "party 'To listen: 8+; uncertain' --who Marek --who Pell --dice '45 43'")
    play(game, f"star {first}", f"annotate {first} 'He has good ears'")
    play(game, "session end", "session start", f"reveal {first}")
    assert story(game, "Highlights", "1 --players") == [
        "Two try to listen. Marek succeeds; Pell cannot be sure. Marek: He has good ears."
    ]
    assert story(game, "Highlights") == []
    assert story(game, "What came to light") == [
        "In session 1: Marek manages to listen. He has good ears."
    ]


def test_dice_that_were_called_for_a_purpose_are_one_line(game):
    calls = game("call dice Marek Pell '2D x 100' --label winnings")
    play(
        game, f"call answer {calls[0]['id']} --dice 6,6", f"call answer {calls[1]['id']} --dice 1,2"
    )
    play(game, "dice '1D weather'")
    assert story(game) == ["Marek rolls 1,200 and Pell rolls 300 for winnings."]


@pytest.mark.parametrize("player", [None, "Kim"])
def test_all_the_recaps_at_once_are_those_that_each_session_gives(game, player):
    _, clue, slip = play(game, "stock add credits 900", "note 'A clue' --secret", "note Misheard")
    play(game, "session end", "stock spend credits 50", "session start", f"reveal {clue}")
    play(game, "stock spend credits 200", "session end", "session start")
    play(game, f"correct {slip} --text Heard", "stock add credits 7", "note Oops", "undo")
    view = Campaign.open(game.folder, player).view()
    told = every_recap(view.state, view.history)
    assert told == {number: recap(view.state, view.history, number) for number in (1, 2, 3)}
    assert "The party then had 900 credits." in told[1].story["Where things stand"]
    assert "The party then had 650 credits." in told[2].story["Where things stand"]
    assert told[2].story["What came to light"] == ["In session 1: A clue."]
    assert told[3].story["Corrections"] == ["In session 1: Heard."]


@pytest.mark.parametrize("flags", ["", "--players"])
def test_a_page_that_was_taken_back_is_not_told_as_readable(game, flags):
    play(game, "page add Map --text Here --public", "page add Slip --text Oops --public")
    game("page edit Slip --no-public")
    assert story(game, flags=flags) == ['The party can now read "Map".']
