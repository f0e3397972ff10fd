from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from acme_tui.service.campaign import Campaign
from tests.support import AIR_RAFT, Shell
from tests.ui.playing import watching

PLAYERS_OUTPUTS = [
    *(f"export --players --format {form}" for form in ("md", "csv", "json", "html")),
    "export --players --outcome failure",
    "export --players --search mishap",
    "export --players --persona Marek --format json",
    "log --players --limit 0 --full",
    "page list --players --json",
    "stock list --players",
    "activity list --players --json",
    "who --players --json",
    "--as Kim log --limit 0 --full",
    "--as Kim call list --json",
    "--as Kim remind --json",
    "--as Kim project list --json",
    "--as Kim roster list --json",
    "--as Kim status",
    "recap --players",
    "recap --players --json",
    "stats --players --json",
    "stats Marek --players --json",
    "roster export --players",
    "roster export --players --format csv",
]
ASIDES = [
    "note 'The broker lies' --secret",
    "note 'Sabotage planned' --secret --project Drives",
    "roll Marek '8+; Int' --secret",
    "party 'To notice: 10+' --secret",
    "dice 3d6 --secret",
    "roster edit Marek --notes 'A clone'",
    "roster edit Spy --skills Forgery-4 --upp AAAAAA",
    "award Spy 900",
    "remind Bribe --every 1d --quiet --stock 'bribes -5'",
    "stock add bribes 40 --secret",
    "page add Plot --text 'The Duke did it' --pin",
    "award Marek 3000 --secret",
    "roll Pell 'To defuse: DD 10' --secret --grant --dice 50",
    "roll Spy 'To defuse: DD 10' --secret --grant --dice 50",
    "project edit Drives --notes 'It will explode'",
    "annotate 2 'Not what she seems' --secret",
    "remind Ambush '9 days'",
    "set own_failures Gremlins",
    "task add 'To find the bomb: 10+'",
]
secrets = st.fixed_dictionaries(
    {
        "die": st.integers(1, 6),
        "spy": st.integers(0, 30),
        "asides": st.lists(st.lists(st.sampled_from(ASIDES), max_size=2), min_size=7, max_size=7),
        "henchmen": st.integers(0, 2),
    }
)


def play(folder, die, spy, asides, henchmen):
    acme = Shell.new(folder)
    for number in range(henchmen):
        acme(f"roster add Thug{number} --npc")
    acme.with_crew()(
        f"roster add Spy --npc --competency {spy} --skills Recon-{spy % 3} --toys 'lens +{spy}'"
    )
    acme.with_drives()
    public = [
        "session start",
        f"roll Marek '{AIR_RAFT}; uncertain, hazardous' --check 3,4 --dice 4,{die}",
        "roll Spy 'To tail them: 6+; Recon' --dice 6,5",
        f"contest Marek 'To bluff: 8+; uncertain' Pell 8+ --dice 3,{die} --their-dice 3,4",
        "project new Lens --dd 300 --duration 10d --leader Marek --member Spy",
        "advance '10 days' --through",
        "note 'They reach Efate'",
    ]
    for line, extra in zip(public, asides, strict=True):
        for aside in extra:
            acme.run(aside)  # one that is refused the second time changes nothing
        if line.startswith("advance"):
            while not acme("advance")["due"]:
                pass
            acme("project roll Lens --dice 10,20 --reduction 1,2 --reason 7")
        else:
            acme(line)
    return [acme.text(line) for line in PLAYERS_OUTPUTS] + [watching(acme.folder)]


@settings(max_examples=8, phases=[Phase.generate])
@given(secrets)
def test_campaigns_that_differ_only_in_secrets_look_the_same(these):
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        assert play(Path(one, "game"), **these) == play(Path(other, "game"), 6, 11, [[]] * 7, 0)


def test_players_numbering_has_no_gaps(crew):
    crew("note hidden --secret")
    crew("note shown")
    entries = crew("export --players --format json")["entries"]
    assert [entry["id"] for entry in entries] == list(range(1, 8))
    assert entries[-1]["text"] == "shown"


def test_revealing_shows_all_of_an_entry_until_it_is_undone(crew):
    rolled = crew("roll Marek", f"{AIR_RAFT}; uncertain", "--check", "3,4", "--dice", "4,2")
    assert crew("log --players")[-1]["outcome"] == "uncertain"
    crew(f"reveal {rolled['id']}")
    assert "= 8 vs 9+: failure by 1" in crew.text("export --players")
    assert crew("stats --players")["tasks"]["rolls"] == 1
    crew("undo")
    assert "failure" not in crew.text("export --players")


def test_a_referee_persona_given_to_a_player_keeps_its_past(crew):
    crew("roster add Spy --npc --skills Forgery-4")
    crew("roster edit Spy --no-npc --skills Admin-1")
    assert "Forgery" not in crew.text("export --players")


def test_a_secret_rolls_award_and_a_referee_personas_new_name_stay_hidden(crew):
    crew("roster add Wes --npc")
    crew("project new Lens --dd 50 --leader Wes --planned")
    before = crew.text("export --players --format csv")
    crew("roll Pell 'To defuse: DD 10' --secret --grant --dice 50")
    crew("roster edit Wes --name 'Wes the spy'")
    assert crew.text("export --players --format csv") == before


def test_the_players_view_leads_with_a_reveal_until_something_public_happens(crew):
    hidden = crew("note 'The broker lied' --secret")
    crew("note 'They lift off'")
    crew(f"reveal {hidden['id']}")
    crew("note 'So did the duke' --secret")
    assert "Revealed  The broker lied" in watching(crew.folder)
    crew("note 'They jump'")
    assert "Revealed" not in watching(crew.folder)


def players_exps(acme, name):
    view = Campaign.open(acme.folder, player="Kim").view()
    return next(persona.exps for persona in view.personas if persona.name == name)


def test_secret_exps_wait_for_a_reveal_or_a_level(crew):
    crew("award Marek 50000 --secret")
    secret = crew("log")[-1]["id"]
    crew("award Marek 10")
    assert players_exps(crew, "Marek") == 2_511
    assert "ready" not in watching(crew.folder)
    assert "52" not in crew.text("roster export --players")
    crew(f"reveal {secret}")
    assert players_exps(crew, "Marek") == 52_511
    crew("undo")
    crew("roster edit Marek --exps 52611")
    assert players_exps(crew, "Marek") == 2_611
    assert "52" not in crew.text("log --players --full")
    crew("roster level-up Marek")
    assert players_exps(crew, "Marek") == 52_611


def test_a_sheet_is_hidden_from_the_moment_it_is_the_referees(acme):
    acme("roster add 'Baron Vex' --upp 9A9CCF --skills Blade-3")
    acme("roster edit Vex --skills 'Blade-3, Forgery-2'")
    acme("roll Vex 'To duel: 8+; Blade' --dice 6,6")
    acme("roster edit Vex --npc")
    shown = acme.text("export --players --format json") + acme.text("log --players --full")
    assert "Baron Vex: To duel: success" in shown
    assert not any(secret in shown for secret in ("9A9CCF", "Blade", "Forgery"))


def test_a_referee_persona_keeps_the_name_that_players_knew(crew):
    crew("roster add Henchman --npc")
    crew("roster edit Henchman --name Wes")
    crew("session start")
    crew("project new Lens --dd 300 --duration 10d --leader Marek --member Wes")
    crew("roster edit Wes --name 'Duke in disguise'")
    renaming = crew("log")[-1]["id"]
    crew("advance 10d --through")
    crew("project edit Lens --add-member Brandt")
    shown = "\n".join([*map(crew.text, PLAYERS_OUTPUTS), watching(crew.folder)])
    assert "Wes +" in shown
    assert "Duke" not in shown
    assert "Henchman" not in shown
    crew(f"reveal {renaming}")
    assert "Duke in disguise +" in crew.text("recap --players --json")


def test_open_changes_of_a_stock_are_hidden_once_it_is_secret(acme):
    acme("stock add bribes 40")
    assert "bribes" in acme.text("log --players")
    acme("stock edit bribes --secret")
    assert "bribes" not in acme.text("log --players")


def test_a_players_ledger_adds_up_to_what_they_see(crew):
    crew("roster edit Marek --player Kim")
    crew("award Marek 100")
    crew("award Marek 9000 --secret")
    crew("roster edit Marek --exps 13200")

    def ledger():
        return [(each["exps"], each["balance"]) for each in crew("--as Kim roster ledger Marek")]

    start = crew("roster ledger Marek")[0]["exps"]
    assert ledger() == [(start, start), (100, start + 100), (4_100 - start, 4_200)]
    crew("roster level-up Marek")
    assert ledger()[-1] == (9_000, 13_200)
