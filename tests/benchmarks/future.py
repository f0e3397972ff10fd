"""Measurements of forecasts, advice and plans. Nothing is remembered from one to the next."""

import time
from random import Random
from statistics import median

from acme_tui.campaign.future.advice import advice_given, advise
from acme_tui.campaign.future.answers import Wanted
from acme_tui.campaign.future.best_team import best_team
from acme_tui.campaign.future.forecasts import future_of, futures
from acme_tui.campaign.future.plans import plan_for, plans_made
from tests.campaign.future.boards import NAMES, add_personas
from tests.support import Shell


def board(folder, projects, *, in_a_row=False):
    """Twelve personas. Of each ten projects, two build labs that others use, and some wait."""
    acme, rng = Shell.new(folder), Random(1)
    add_personas(acme, rng, 12)
    for place in range(projects):
        first = place - place % 10
        waits = place > first and (in_a_row or rng.random() < 0.3)
        earlier = place - 1 if in_a_row or not waits else rng.randrange(first, place)
        lab = f"--lab lab{first + rng.randrange(2):03}" * (rng.random() < 0.5)
        if place - first < 2:
            lab = f"--gives-lab 'lab{place:03} +{rng.randint(15, 40)}'"
        acme(
            f"project new P{place:03} --dd {rng.randint(70, 200)} --leader Ada {lab} "
            f"--member {' --member '.join(rng.sample(NAMES[1:], 2))} "
            f"--duration '{rng.randint(8, 60)} weeks' {f'--after P{earlier:03}' * waits}"
        )
    return acme


def afresh(*works, times=5):
    """The median seconds of each. They take turns, after one run that imports NumPy."""
    taken = []
    for work in works * (times + 1):
        for remembered in (futures, advice_given, plans_made):
            remembered.forget()
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return [median(taken[len(works) + place :: len(works)]) for place in range(len(works))]


def boards(folder):
    """A board of 30, one of 300, and the first again after a note."""
    usual, crowded = board(folder / "30", 30), board(folder / "300", 300).state
    state = usual.state
    few, many = afresh(lambda: future_of(state), lambda: future_of(crowded), times=9)
    future_of(state)
    usual("note Quiet")
    noted, start = usual.state, time.perf_counter()
    future_of(noted)
    return few, many, time.perf_counter() - start


def choices(folder):
    """Advice at the end of a chain of ten, and a plan for ten."""
    chain, ten = board(folder / "chain", 10, in_a_row=True).state, board(folder / "10", 10).state
    return afresh(
        lambda: advise(chain, chain.project("P009")),
        lambda: plan_for(ten, Wanted(tuple(ten.projects))),
    )


def large_teams(folder):
    """A forecast for 12 at DD 666, and the best team of 200 whose toys offset competency."""
    acme, rng = Shell.new(folder), Random(1)
    for at in range(200):
        acme(
            f"roster add N{at:03} --level {rng.randint(1, 11) if at else 11} "
            f"--competency {at // 4} --toys 'kit +{(200 - at) // 4}' {'--manager' * (at % 9 == 0)}"
        )
    members = " ".join(f"--member N{at:03}" for at in range(1, 12))
    acme(f"project new Ark --dd 666 --duration '60 months' --leader N000 {members}")
    state = acme.state
    ark = state.project("Ark")
    return afresh(lambda: future_of(state).forecast(ark.id), lambda: best_team(state, ark))
