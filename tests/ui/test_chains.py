from tests.support import Shell
from tests.ui.playing import playing


def test_a_chain_by_keys(acme):
    acme("roster add Gudrun --level 4 --exps 18000 --interests 'Research 2' --expertise 'Fuels 1'")
    acme("roster add Oska --level 3 --competency 12")
    with playing(acme.folder) as press:
        shown = press("3aFusion Cell{dd}60{duration}20d{field}Research, Fuels{team} ↓ ")
        assert "10 = 4 + 2 + 4" in shown
        assert "Team +22" in shown
        assert "Gives the lab garage +10" in press("^g{gives_lab}garage +10\r")
        shown = press("\raHover Truck{dd}100{duration}30d{lab}garage{field}Fuels{after}Fus{team} ")
        assert "It starts by itself after Fusion Cell." in shown
        assert "after Fusion Cell" in press("\r")
        assert "after Fusion Cell ┄" in press("4")
        shown = press("T90 1\r")
        assert "Lab gained: garage +10" in shown
        assert "Hover Truck: started" in shown
        assert "needs 5 lanthanum" in press("\r↑nlanthanum{amount}5\r")
        assert "need met: 5 lanthanum" in press("\r$8\r\x1b")
        before = acme("project show Truck")["chance"]
        assert "lanthanum 3" in press("1")
        press("L{expertise}Fu\r")
    assert (before, acme("project show Truck")["chance"]) == (0.19, 0.31)


def test_an_illegal_team_is_allowed_and_a_retired_seat_handed_over(crew):
    with playing(crew.folder) as press:
        assert "outranks Marek" in press("3aLens{dd}99{team}m y ")
        assert "Overriding is ^y" in press("\r")
        press("^y\r1D")
        assert "short of Ysolde" in press("3")
        assert "handed over" in press("\r")
        assert "declared" in press("!↓\r")
    assert crew("project show Lens")["state"] == "succeeded"


def test_each_game_alone_shows_only_its_own_fields(saves):
    words = {"traveller": ("Lvl", "Level", "Comp", "EXPS"), "exp": ("UPP", "797A85", "ounds")}
    for game, unwanted in words.items():
        acme = Shell.new(saves / game, "--game", game).with_crew().with_drives()
        with playing(acme.folder, (140, 40)) as press:
            shown = "".join(map(press, ["", "e", "\x1b3", "e", "\x1bT", "\r", "\r2", "V"]))
        shown = "\n".join(row for row in shown.splitlines() if "joins the roster" not in row)
        assert [word for word in unwanted if word in shown] == []
