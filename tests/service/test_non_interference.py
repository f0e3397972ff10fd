"""Two campaigns that differ only in secret things give a player the same output.

One game is played twice from a seed: once as it is, and once with secrets between its steps. The
manual lists what cannot be hidden, and the secrets here keep clear of only that.
ACME_TEST_GAMES plays more seeds.
"""

import os
from random import Random

import click
import pytest

from acme_tui import Campaign
from acme_tui.cli.main import acme as top_command
from acme_tui.operations import MakeNote
from acme_tui.service.live import LiveCampaign
from acme_tui.store import save
from acme_tui.ui.player.app import PlayerApp
from acme_tui.ui.render.news import followed_lines
from tests.support import AIR_RAFT, Shell
from tests.ui.playing import driving, watching

GAMES = int(os.environ.get("ACME_TEST_GAMES", 3))
SETTING_OUT = [
    "roster edit Ysolde --player Kim",
    "roster edit Marek --player Lee",
    "session start",
    "--as Kim inbox read",
    "roster add Spy --npc --competency {skill} --skills Recon-{die} --toys 'lens +{skill}'",
    "project new Lens --dd 600 --duration 8d --leader Brandt --member Spy",
    "project new Hull --dd 300 --duration 40d --leader Ysolde --member Marek",
    "project new Keel --dd 90 --duration 10d --leader Tamsin --planned",
    "project need Keel Hull",
    "page add Handout --text 'Dear crew' --public",
]
# {die} and {skill} differ between the two games. LAST is the newest entry of the open steps.
OPEN_STEPS = [
    f"roll Marek '{AIR_RAFT}; uncertain, hazardous' --check 3,4 --dice 4,{{die}}",
    "roll Spy 'To tail them: 2+; Recon' --dice 6,5",
    "contest Marek 'To bluff: 8+; uncertain' Pell 8+ --dice 3,{die} --their-dice 3,4",
    "roll Ysolde 'To land: 8+; Pilot'",
    "roll Pell 'To defuse: DD 10' --grant --dice 50",
    "party 'To notice: 8+'",
    "dice 2d6",
    "note 'They reach Efate' --project Hull",
    "note Misheard && correct LAST --text 'Heard right'",
    "note 'Never happened' && void LAST",
    "note 'Said too soon' && hide LAST",
    "note 'Taken back' && undo",
    "note 'Worth telling' && star LAST && annotate LAST Indeed",
    "note 'A clue' --secret && reveal LAST",
    "award party 40",
    "award Ysolde 7 && --as Kim inbox read && correct LAST --amount 8 && --as Kim status",
    f"roll Ysolde '{AIR_RAFT}; uncertain' --check 3,4 --dice 4,1 && --as Kim inbox read"
    " && correct LAST --dice 4,{die} --check 3,5 && --as Kim status",
    "roster edit Pell --level 6",
    "roster hit Marek 'Str 1' --recovery 5d",
    "roster export --players --format csv -o party.csv && roster import party.csv",
    "stock spend credits 1000",
    "stock add ore 3 && project need Keel ore --amount 2",
    "remind Fair 9d --public --quiet",
    "activity add Course --takes 30d --who Tamsin",
    "page edit Handout --no-public",
    "page edit Handout --public",
    "advance '1w jump to Efate'",
    "advance 3d",
    "session end && session start",
    "call task Ysolde 'To land: 8+; Pilot'",
    "--as Kim note 'I hide the gem' --secret",
    "--as Kim dice 3d6",
    "--as Kim --propose roster edit Ysolde --skills Pilot-3 && inbox accept MINE",
    "--as Kim --propose roll Ysolde 'find the bomb' && inbox accept MINE",
    "--as Kim --propose call task Ysolde 'To find the bomb: 6+' && inbox accept MINE",
    "--as Kim --propose project new Heist --dd 90 --leader Ysolde && inbox decline MINE",
    "--as Kim --propose project new Coup --dd Hard --duration 1y --leader Ysolde",
    "--as Kim --propose project edit Lens --add-member Ysolde && --as Kim inbox withdraw MINE",
    "--as Kim --propose activity add Tailing --takes 9d --who Ysolde --costs 'bribe 5'",
    "--as Kim --propose stock add bribe 5 && inbox accept MINE",
    "--as Kim --propose stock add rifle 1 --owner Ysolde --costs Cr20 && inbox accept MINE",
    "note 'You are followed' --to Kim {also} && --as Kim inbox reply FIRST 'By whom?'",
    "page add Letter --text 'Come alone' --to Kim {also} && --as Kim inbox read",
    "--as Kim note 'Cover me' --to Lee && --as Lee note 'I will' --to Kim",
    "--as Kim roster edit Ysolde --journal 'Dear diary'",
    "--as Kim stock give credits 30 --from Ysolde --to Marek --to Pell",
    "--as Kim stock give credits 5 --from Ysolde",
    "--as Lee stock give credits 9 --from Marek --to Ysolde",
    "roster edit Ysolde --toys 'book +1' && --as Kim roster give-toy book --from Ysolde --to Marek",
    "--as Kim stock spend credits 40 --owner Ysolde",
    "--as Kim stock add credits -900 --owner Ysolde",
    "call contest Ysolde 'To race: 2+' Spy 'To block: 2+; Recon' --their-dice 6,{die}"
    " && --as Kim log && --as Kim call list && undo",
    "call dice Ysolde '2D x 10' --label winnings",
    "recap-opening 'A quiet week' && recap-drop date && --as Kim recap && recap-drop date --off",
    "note 'Not worth telling' && recap-drop LAST",
    "roll Marek 'To jump: 9+; uncertain' --dice 4,1 && session end && session start"
    " && correct LAST --dice 4,{die} && --as Kim recap",
    "note Misheard && session end && session start && correct LAST --text Heard && --as Kim recap",
    "--as Kim call ask CALL hasty --reason 'No time'",
    "--as Kim call answer CALL",
]
SECRETS = [
    "note 'The broker lies' --secret --project Hull --persona Ysolde",
    "note Slip --secret && void LAST",
    "note Slip --secret && correct LAST --text Other && star LAST",
    "note Slip --secret && undo",
    "annotate 2 'Not what she seems' --secret",
    "roll Ysolde 'To land: 8+; Pilot' --secret",
    "roll Pell 'To defuse: DD 10' --secret --grant --dice 50",
    "party 'To notice: 10+' --secret",
    "contest Spy 8+ Ysolde 8+ --secret",
    "dice 3d6 --secret",
    "award Ysolde 50000 --secret",
    "award Pell -100 --secret",
    "award Spy 900",
    "roster add Thug{die} --npc",
    "roster add 'Ysolde the Double' --npc",
    "roster edit Marek --notes 'A clone'",
    "roster edit Spy --skills Forgery-4 --upp AAAAAA",
    "roster hit Spy 'End 1' --recovery 2d",
    "stock add bribes 40 --secret",
    "stock add credits 5000 --secret",
    "stock spend credits 70 --secret",
    "remind Bribe --every 2d --quiet --stock 'bribes -5'",
    "remind Ambush 2d",
    "activity add Tailing --takes 4d --who Pell --secret",
    "project edit Hull --notes 'It will explode' --gives-skill Pilot",
    "project new Doom{die} --dd 130 --duration 2d --leader Spy --secret --gives-lab 'forge +9'",
    "project new Heist --dd 60 --duration 3d --leader Ysolde --secret --gives-stock 'credits +70'"
    " && project need Heist credits --amount 50 && note 'By night' --project Heist",
    "project new Coup --dd 90 --duration 9d --leader Pell --secret --gives-stock 'crowns +1'"
    " --gives-lab 'lair +5' && project declare Coup success",
    "page add Plot --text 'The Duke did it' --pin",
    "page edit Handout --tag act{die}",
    "task add 'To find the bomb: 10+'",
    "set own_failures Gremlins",
    "call task Marek 'To pocket it: 8+' --private",
    "--as Lee note 'For your eyes' --secret",
    "--as Lee dice d100 --secret",
    "note 'Watch Ysolde' --to Lee && --as Lee inbox read",
    "page add Map{die} --to Lee && page edit Handout --to Lee",
    "inbox read",
    "call contest Marek 8+ Spy --private",
    "call dice Marek d100 --private",
    "note Slip --secret && annotate LAST Indeed && recap-drop LAST",
    "--as Lee --propose --because Quietly stock add pistol 1 --owner Marek && inbox accept HIS",
    "--as Lee --propose project new Mutiny --dd 90 --leader Marek && inbox decline HIS",
    "--as Lee --propose roll Marek 'To rob Ysolde: 8+'",
    "--as Lee roster edit Marek --journal 'I distrust Ysolde {die}'",
    "stock add credits 900 --owner Ysolde --secret",
    "stock add 'credit tracker' 1 --owner Ysolde --secret",
    "stock add knife{die} 1 --owner Marek --costs Cr20",
    "stock add poison 3 --owner Spy && stock give poison 1 --from Spy --to Marek",
    "--as Lee stock give credits 2 --from Marek --to Pell",
    "stock add junk 1 --owner Marek && stock edit junk --owner Marek --name scrap"
    " && stock remove scrap --owner Marek",
    "--as Lee stock spend credits 7 --owner Marek --reason 'a bribe'",
]
READINGS = [
    "status",
    "log --limit 0 --full",
    "log --limit 3",
    "log --search broker",
    "log --persona Ysolde --outcome failure",
    "log --session 1",
    *(f"export --format {form}" for form in ("md", "csv", "json", "html")),
    "recap",
    "recap 1",
    "stats",
    "stats Marek",
    "stats Ysolde --session 1",
    "roster list --all",
    "roster ledger Ysolde",
    "roster ledger Pell",
    "roster ledger Spy",
    "roster export",
    "roster export --format csv",
    "project list",
    "project show Keel",
    "project show Lens",
    "project story Hull",
    "project forecast Keel",
    "project forecast Lens",
    "project advise Keel",
    "project advise Lens",
    "plan",
    "stock list",
    "stock ledger credits",
    "stock list --owner Ysolde",
    "stock list --owner Marek",
    "stock ledger credits --owner Ysolde",
    "lab list",
    "activity list",
    "who",
    "remind",
    "page list",
    "page show Handout",
    "call list",
    "inbox",
    "log --search Lee",
]
REFUSED = [
    "stats Thug",
    "stats Double",
    "log --persona Thug",
    "log --persona nobody",
    "export --project nothing",
    "stock ledger bribes",
    "stock ledger knife --owner Marek",
    "stock spend knife 1 --owner Marek",
    "stock spend tracker 1 --owner Ysolde",
    "page show Plot",
    "project show Heist",
    "note Hello --project Coup",
    "remind Ambush --remove",
    "note Hello --persona Thug",
    "note Hello --persona Spy",
    "call answer 1",
    "inbox accept 1",
    "inbox withdraw 1",
    "--propose project edit Doom --add-member Ysolde",
    "--propose project new Lens --dd 5 --leader Ysolde --member Spy",
    "--propose project new Forge --dd 5 --leader Ysolde --lab forge",
    "--propose stock spend bribes 1",
    "recap 9",
    "reveal 3",
]


class Game:
    def __init__(self, folder, monkeypatch, **hidden):
        self._hidden, self._monkeypatch, self.seen = hidden, monkeypatch, []
        self.acme = Shell.new(folder).with_crew()
        for owner in ("party", "Ysolde", "Marek"):  # a stock is secret if its first change is
            self.acme(f"stock add credits 900 --owner {owner}")

    def _filled(self, line):
        if "LAST" in line:
            line = line.replace("LAST", str(self._last))
        if "CALL" in line:
            calls = self.acme("--as Kim call list")
            line = line.replace("CALL", str(calls[0]["id"] if calls else 1))
        for word, player in (("MINE", "Kim"), ("HIS", "Lee")):
            if word in line:
                line = line.replace(word, str(self.acme(f"--as {player} inbox")[-1]["id"]))
        if "FIRST" in line:
            waiting = self.acme(f"{line.partition('inbox')[0]} inbox")
            line = line.replace("FIRST", str(waiting[0]["id"] if waiting else 1))
        return line.format(**self._hidden)

    def do(self, lines, dice):
        """A step that is refused changes nothing, and the rest of its lines are dropped."""
        self._monkeypatch.setattr(save, "Random", lambda seed=None: Random(dice))
        for line in lines.split(" && "):
            answer = self.acme.run(self._filled(line))
            if line.startswith("--as Kim"):
                self.seen.append((line, answer))
            if answer[0]:
                return
            if line.startswith(("note", "award", "roll")):
                self._last = self.acme("log --limit 1")[0]["id"]
            if line.startswith("advance"):
                self._go_on_to_the_end()

    def _go_on_to_the_end(self):
        """Players can see the clock stop, so it is taken on to where it was heading."""
        while True:
            for name in self.acme("status")["due"]:
                team = len(self.acme(f"project show {name}")["bonuses"])
                dice, d4s = ",".join("1" * team), ",".join("2" * team)
                self.acme(f"project roll {name} --dice {dice} --reduction {d4s} --reason 7")
            clock = Campaign.open(self.acme.folder).view().state.clock
            if not clock.heading_for:
                return
            self.acme("advance", f"{clock.heading_for - clock.now} seconds")

    def read_everything(self):
        for line in (*READINGS, *REFUSED):
            self.seen += [(line, self.acme.run(f"--as Kim {line}{end}")) for end in ("", " --json")]
        kim = Campaign.open(self.acme.folder, "Kim")
        view = kim.view()
        self.seen += [view.personas, view.projects, view.entries, kim.do(MakeNote(text="Bye"))]
        self.seen += [self.acme.run("export --players"), watching(self.acme.folder)]


def status_line(live):
    shown = live.view()
    if not live.poll() or live.view() is shown:
        return "as it was"
    if live.entries_followed:
        return [text.plain for text in followed_lines(live.view().state, live.entries_followed)]
    return "cleared" if live.news_was_taken_back else "as it was"


def played(folder, monkeypatch, seed, *, with_secrets):
    script, secrets = Random(seed), Random(-seed - 1)
    steps = [*SETTING_OUT, *script.sample(OPEN_STEPS, len(OPEN_STEPS))]
    hidden = {"die": 1, "skill": 11, "also": ""}
    if with_secrets:
        hidden = {"die": secrets.randint(2, 6), "skill": secrets.randint(0, 30), "also": "--to Lee"}
    monkeypatch.setattr("acme_tui.rules.limits.PLAYER_RATE", 1_000)
    game = Game(folder, monkeypatch, **hidden)
    live = LiveCampaign(folder, player="Kim")
    for number, step in enumerate(steps):
        shown = live.view()
        for secret in secrets.sample(SECRETS, 2) if with_secrets else ():
            game.do(secret, dice=secrets.random())
            live.poll()
            assert live.view() is shown, f"{secret} would redraw the player's screen"
        game.do(step, dice=number)
        game.seen.append((step, status_line(live)))
    with driving(PlayerApp(folder, "Kim"), (120, 60)) as press:
        game.seen += [
            press(keys)
            for keys in ["", *"234567", "C", "\x1b1l", "\x1b$", "\x1bi", "\x1bn", "\x1bps"]
        ]
    game.read_everything()
    return game


@pytest.mark.parametrize("seed", range(GAMES))
def test_secrets_change_nothing_that_a_player_gets(tmp_path, monkeypatch, seed):
    plain = played(tmp_path / "plain" / "game", monkeypatch, seed, with_secrets=False)
    secret = played(tmp_path / "secret" / "game", monkeypatch, seed, with_secrets=True)
    assert secret.acme("check")["entries"] > plain.acme("check")["entries"] + 50
    for with_secrets, without in zip(secret.seen, plain.seen, strict=True):
        assert with_secrets == without


def commands(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def test_every_command_that_a_player_may_run_is_played(crew):
    own = [line for step in OPEN_STEPS for line in step.split(" && ") if "--as Kim" in line]
    played_lines = [*READINGS, *(line.removeprefix("--as Kim ") for line in own)]
    for name, command in commands(top_command):
        needed = [each for each in command.params if each.required]
        filler = [f"{each.opts[0]}=1" if each.opts[0][0] == "-" else "1" for each in needed]
        code, _, said = crew.run(f"--as Kim {name}", *filler)
        if name != "watch" and code != 2 and "Only the referee" not in said:
            assert any(line.startswith(name) for line in played_lines), name
