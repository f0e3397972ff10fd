"""Every way out that a refusal names works."""

import shutil

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.campaign.saved.kinds import KINDS
from acme_tui.operations.correcting.by_kind import CORRECTING
from acme_tui.operations.correcting.void_and_correct import Correct, Void
from tests.operations.ways_out import amendment_for, follow, ways_in

PLAY = """
roster add Ada --upp 777777 --competency 10 --manager
roster add Bo
roster retire Bo
session start
set exceptional_margin 3
task add 'To dig: 8+'
task add 'To delve: 8+'
task remove delve
page add Plot
roster edit Ada --player Kim
page edit Plot --to Kim
--as Kim inbox read
--as Kim --propose roster edit Ada --competency 11
lab add shed 5
lab add tent 1
lab remove tent
stock add steel 12
stock edit steel --secret
stock add scrap 5
stock give scrap 2 --to Ada
stock edit scrap --name junk
stock remove junk
dice 2d6
contest Ada 8+ @Guard
roll Ada 'DD 50' --dice 90 --grant
roster level-up Ada
award Ada -2000
note hush --secret
reveal LAST
note hark
star LAST
star BEFORE --off
note loud
hide LAST
annotate 2 aside
note wrong
correct LAST --text right
note never
void LAST
note undone
undo
project new Cell --dd 100 --duration 8w --leader Ada --gives-skill Pilot
project new Truck --dd 300 --duration 8w --leader Ada --after Cell
project need Cell steel --amount 10
project need Cell wire
project need Cell wire --met
project edit Cell --lab shed
project pause Cell
project resume Cell
remind Once 2d
remind Rent --every 1w --stock 'steel -1'
roster hit Ada 'Str 4' --recovery 3d
correct BEFORE --amount 3
activity add Course --takes 4d --who Ada --task 13+ --tries 2
advance 13d --through
remind Once --done
advance
project declare Cell failure
advance 13d --through
advance
project roll Cell --dice 95
advance 15d --through
call task Ada 8+
advance 1d
recap-opening Once
recap-drop date
recap-drop date --off
note last
undo
redo
"""


@pytest.fixture
def played(acme):
    for line in PLAY.strip().splitlines():
        last = acme.last_id
        acme(line.replace("LAST", str(last)).replace("BEFORE", str(last - 1)))
    return acme


def test_every_kind_that_can_be_corrected_has_its_function():
    assert set(CORRECTING) == {kind for kind, row in KINDS.items() if row.correct}


def refusals(campaign):
    history = campaign.view().history.load_all()
    for entry in map(history.entry, history.rows):
        for operation in (
            Void(entry=entry.id),
            Correct(entry=entry.id, amendment=amendment_for(entry)),
        ):
            try:
                campaign.preview(operation)
            except Refusal as refusal:
                yield entry, str(refusal)


def test_each_way_out_is_followed_for_every_kind_of_entry(played, tmp_path):
    campaign = Campaign.open(played.folder)
    history = campaign.view().history.load_all()
    logged = {history.entry(row).subkind for row in history.rows}
    assert set(KINDS) - logged == {"lost"}, "PLAY should log each kind"
    ways = {
        (entry.id, way)
        for entry, message in refusals(campaign)
        for way in ways_in(message)
        if way != "that entry was undone, and counts in nothing"
    }
    assert len({way.partition(" #")[0] for _, way in ways}) >= 20
    for number, (entry_id, way) in enumerate(sorted(ways)):
        copy = shutil.copytree(played.folder, tmp_path / str(number), ignore=lambda *_: ["backups"])
        follow(Campaign.open(copy), entry_id, way)


def test_stock_that_a_need_took_goes_back_only_with_the_need(acme):
    acme("roster add Ada")
    acme("project new Mast --dd 100 --duration 8w --leader Ada")
    acme("stock add steel 12")
    need = acme.logs("project need Mast steel --amount 10")
    said = acme.refuses(f"void {need + 1}")
    assert f"follows from #{need}, Mast: needs 10 steel" in said
    assert ways_in(said.strip()) == [f"void #{need}"]
    assert ways_in(acme.refuses(f"correct {need + 1} --amount 1").strip()) == [f"correct #{need}"]
    acme(f"void {need}")
    assert (acme.stock(), acme("project show Mast")["needs"]) == ({"steel": 12}, [])


def test_a_finished_project_is_not_sent_to_an_edit(acme):
    acme("roster add Ada")
    made = acme.logs("project new Mast --dd 100 --duration 8w --leader Ada")
    acme("project declare Mast success")
    assert ways_in(acme.refuses(f"void {made}").strip()) == [f"correct #{made}"]
    acme(f"correct {made} --dd 50")
    assert acme.exps() == {"Ada": 42 * 50}


def test_other_refusals_name_only_what_applies(acme):
    acme("roster add Ada")
    acme("project new Mast --dd 100 --duration 8w --leader Ada")
    acme("project new Sail --dd 100 --duration 8w --leader Ada --after Mast")
    acme("project need Sail cloth")
    acme("activity add Course --takes 1d --task 8+")
    acme("advance")
    assert "Course must be rolled or stopped" in acme.refuses("advance")
    assert acme.refuses("project roll Sail").endswith("It waits for Mast.\n")
    assert "mark that met" not in acme.refuses("project pause Sail")


def test_the_way_named_does_the_job_that_was_wanted(acme):
    joined = acme.logs("roster add Ada --competency 10")
    acme("project new Cell --dd 100 --duration 10d --leader Ada")
    made = acme.logs("project new Truck --dd 510 --duration 10d --leader Ada --after Cell")
    first = acme.logs("advance 1d")
    acme("advance")
    acme("project roll Cell --dice 95")
    started = acme("log")[-1]["id"]
    acme("project need Truck wire")
    met = acme.logs("project need Truck wire --met")
    award = acme.logs("award Ada 5")
    assert f"Correct #{made} instead" in acme.refuses(f"correct {started} --dd 150")
    assert "Add the need again" in acme.refuses(f"void {met}")
    assert "Retire the persona" in acme.refuses(f"void {joined}")
    assert "3 later entries would have to go" in acme.refuses(f"void {first}")
    assert "void it and make it again" in acme.refuses(f"correct {award} --who Bo")
