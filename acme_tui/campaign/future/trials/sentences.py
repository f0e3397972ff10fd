"""In words: what a forecast counted on, and what it had to suppose."""

from acme_tui.campaign.future.promises import Promise
from acme_tui.campaign.future.trials import findings
from acme_tui.campaign.future.trials.board import BoardTrials, StockNeed
from acme_tui.campaign.future.trials.dice import Array, by_odds
from acme_tui.campaign.saved.records import Need, Project
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress, show_need
from acme_tui.campaign.today.waiting import earlier_links
from acme_tui.rules.odds import percent
from acme_tui.rules.words import fold

_MOST_TOLD = 12
_GETS_GOING = {"paused": "resumes", "planned": "starts"}


def _when(state: State, times: Array, word: str) -> str:
    wait = by_odds(times, 0.5)
    if wait is None:
        return "if it comes"
    return f"{word} {'' if (times == wait).all() else 'about '}{state.day(state.now + wait)}"


def _gift(state: State, promise: Promise) -> str:
    bonus = promise.bonus
    what = f"{bonus.name or 'a toy'} ({bonus.bonus:+})" if bonus else show_gifts(promise.sheet)
    return f"{what} for {state.short_names[promise.persona]}" if promise.persona else what


def counts(board: BoardTrials, project: Project) -> list[str]:
    state = board.state
    said = []
    for promise in findings.promises_kept(board, project.id)[:_MOST_TOLD]:
        comes = board.succeeds[promise.giver.id]
        is_late = (comes > board.ends[project.id]).mean() > 0.5
        proviso = ", if it is still at work then" if is_late else ""
        said.append(f"Counts {_gift(state, promise)} {_when(state, comes, 'from')}{proviso}.")
    for need in board.stock_needs[project.id]:
        if need not in board.supposed:
            what, when = show_need(state, board.need(need)), _when(state, board.met[need], "by")
            givers = " and ".join(board.work[each].name for each in findings.suppliers(board, need))
            said.append(f"Gets {what} {when}, from {givers or 'reminders'}.")
    return list(dict.fromkeys(said))


def why_no_date(state: State, project: Project) -> list[str]:
    for link in [project, *earlier_links(state, project)]:
        progress = Progress(state, link)
        reasons = {
            "is abandoned": link.stage == "abandoned",
            "has no duration": link.duration is None,
            "has a referee persona on its team": progress.veiled,
        }
        for reason in (reason for reason, applies in reasons.items() if applies):
            subject = "it" if link is project else f"it waits for {link.name}, which"
            return [f"No date: {subject} {reason}."]
    return []


def assumes(board: BoardTrials, goals: list[int]) -> list[str]:
    """What is supposed of the goals, and then of all that bears on them."""
    bearing = [board.work.get(each) for each in reversed(findings.bearing_on(board, goals))]
    projects = [work for work in bearing if isinstance(work, Project)]
    return list(dict.fromkeys(said for project in projects for said in _supposed(board, project)))


def _supposed(board: BoardTrials, project: Project) -> list[str]:
    name, said = project.name, []
    if project.stage in _GETS_GOING and not project.starts_by_itself:
        said.append(f"Supposes that {name} {_GETS_GOING[project.stage]} today.")
    for need in filter(_waits_for_the_referee, project.needs):
        said.append(f"Supposes that {name} gets {need.text} today.")
    for stock_need in board.stock_needs[project.id]:
        said += _supposed_of_stock(board, name, stock_need)
    if Progress(board.state, project).faults:
        said.append(f"Supposes that the team of {name} is allowed to roll.")
    for lab in project.labs:
        if not (named(board.state.labs.values(), lab) or board.promises.labs[fold(lab)]):
            said.append(f"Leaves out {lab}, a lab that nothing in sight will build.")
    return said


def _waits_for_the_referee(need: Need) -> bool:
    return not (need.met or need.stock or need.project or need.on is not None)


def _supposed_of_stock(board: BoardTrials, name: str, need: StockNeed) -> list[str]:
    what = show_need(board.state, board.need(need))
    if need in board.supposed:
        return [f"Supposes that {name} gets {what} today: nothing in sight brings enough."]
    if never := findings.chance_never_met(board, need):
        return [f"{name} may never get {what} ({percent(never)}). The mean supposes that it does."]
    return []
