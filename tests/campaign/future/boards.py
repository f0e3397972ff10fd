"""Seeded random boards, made by the real commands, and real run-throughs of them."""

from random import Random

from acme_tui.campaign.draft import Draft
from acme_tui.operations.time import PassTime
from acme_tui.store.save import Save

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]


def add_personas(acme, rng, count):
    for name in NAMES[:count]:
        manager = "--manager" if rng.random() < 0.35 else ""
        toys = f"--toys 'kit +{rng.choice([5, 10, 20])}'" if rng.random() < 0.3 else ""
        level = 3 if name == "Ada" else rng.randint(1, 3)
        competency = rng.randint(0, 22)
        acme(f"roster add {name} --level {level} --competency {competency} {manager} {toys}")


def random_board(acme, seed):
    """Five projects that help and wait for one another. All can finish with no referee."""
    rng = Random(seed)
    add_personas(acme, rng, 5)
    acme("stock add ore 1")
    acme(f"remind Barge {rng.randint(20, 90)}d --every 90d --quiet --stock 'ore +2'")
    acme("activity add Course --takes 30d --who Ada --task 'Routine, Int, 1 week' "
         "--successes 2 --gives-skill Repair --gives-stock 'ore +3'")  # fmt: skip
    for place in range(5):
        leader, member = rng.sample(NAMES[:5], 2)
        gifts = ["--gives-toy 'probe +20'", "--gives-stock 'ore +6'", "--gives-skill Repair"]
        flags = [
            f"--gives-lab 'lab{place} +{rng.randint(25, 50)}'" if place < 2 else rng.choice(gifts),
            f"--lab lab{rng.randrange(min(place, 2))}" if place else "",
            f"--member {member} --override" * (rng.random() < 0.7),
            "--field Repair" * (rng.random() < 0.3),
            f"--after P{rng.randrange(place)}" if place and rng.random() < 0.4 else "",
        ]
        dd = rng.randint(70, 110) + 15 * min(place, 2)
        duration = rng.choice(["3 months", "10 weeks", "50 days", "6 months", "2 weeks"])
        acme(f"project new P{place} --dd {dd} --duration '{duration}' --leader {leader} "
             + " ".join(flags))  # fmt: skip
        if rng.random() < 0.3:
            acme(f"project need P{place} ore --amount {rng.randint(3, 7)}")
    return acme


def run_throughs(acme, times):
    """By the id of each project, the seconds that it took in each."""
    past = Save(acme.folder).snapshot
    waits = {project.id: [] for project in past.state.projects.values() if not project.ended_at}
    for seed in range(times):
        draft = Draft(past, Random(seed))
        while any(draft.state.projects[each].stage != "succeeded" for each in waits):
            assert draft.state.now - past.state.now < 100 * 365 * 86_400
            PassTime(time="1 year", through=True).run(draft)
        for each, taken in waits.items():
            taken.append(draft.state.projects[each].ended_at - past.state.now)
    return waits
