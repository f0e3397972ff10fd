"""Skill names: which spellings are one skill, and what a misspelling probably meant."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from acme_tui.rules.words import bare

JACK_OF_ALL_TRADES = "Jack-of-all-Trades"

_SPELLINGS = {
    JACK_OF_ALL_TRADES: ("Jack-o-T", "JoT", "JOAT", "Jack-o-Trades", "Jack of Trades"),
    "Electronics": ("Electronic", "Elec"),
    "Mechanical": ("Mechanics", "Mechanic", "Mech"),
    "Medical": ("Medic", "Medicine"),
    "Engineering": ("Engnrng", "Engineer"),
    "Forward Observer": ("Fwd Obsvr", "FwdObsv", "Fwd Obs", "Fwd Observer"),
    "Admin": ("Administration",),
    "Communications": ("Commo", "Comms", "Communication"),
    "Computer": ("Computers", "Comp"),
    "Gun Combat": ("GunCbt",),
    "Blade Combat": ("BladeCbt",),
    "Grav Vehicle": ("Vehicle (Grav)",),
    "Vacc Suit": ("Vac Suit", "Vacuum Suit"),
    "Leader": ("Leadership",),
}

CLASSIC = (
    *_SPELLINGS,
    *(
        "Air/Raft, Aircraft, ATV, Auto Pistol, Auto Rifle, Battle Dress, Blade, Body Pistol, Bow "
        "Combat, Brawling, "
        "Bribery, Broadsword, Broker, Carbine, Carousing, Combat Engineering, Combat Rifleman, "
        "Cudgel, Cutlass, "
        "Dagger, Demolitions, Equestrian, FA Gunner, Fleet Tactics, Foil, Forgery, Gambling, "
        "Gravitics, Gunnery, "
        "Halberd, Heavy Weapons, Helicopter, Hovercraft, Hunting, Instruction, Interrogation, "
        "Jet-Propelled Aircraft, "
        "Laser Carbine, Laser Rifle, Laser Weapons, Legal, Liaison, Naval Architect, Navigation, "
        "Pike, Pilot, Pistol, "
        "Prop-Driven Aircraft, Prospecting, Recon, Recruiting, Revolver, Rifle, Robotics, Ship "
        "Tactics, Ship's Boat, "
        "Shotgun, SMG, Spear, Steward, Streetwise, Survey, Survival, Sword, Tactics, Tracked "
        "Vehicle, Trader, "
        "Vehicle, Water Craft, Wheeled Vehicle, Zero-G Combat"
    ).split(", "),
)

# Of later editions, so that they are not taken for slips.
LATER = (
    "Advocate, Animals, Art, Astrogation, Athletics, Deception, Diplomat, Drive, "
    "Explosives, Flyer, "
    "Investigate, Language, Linguistics, Melee, Persuade, Profession, Science, Seafarer, Sensors, "
    "Stealth"
).split(", ")
_SAME = {
    bare(spelling): bare(name) for name, spellings in _SPELLINGS.items() for spelling in spellings
}


@lru_cache(maxsize=4096)
def skill_key(name: str) -> str:
    """Equal for every spelling of one skill."""
    letters = bare(name)
    return _SAME.get(letters, letters)


CLASSIC_KEYS = frozenset(map(bare, CLASSIC))
PUBLISHED_KEYS = CLASSIC_KEYS | frozenset(map(bare, LATER))


def likely_meant(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is a slip for or the start of. Earlier names win a tie."""
    from difflib import get_close_matches

    by_letters: dict[str, str] = {}
    for name in names:
        by_letters.setdefault(bare(name), name)
    for spelling, key in _SAME.items():
        if key in by_letters:
            by_letters.setdefault(spelling, by_letters[key])
    letters = bare(typed)
    started = [key for key in by_letters if len(letters) >= 3 and key.startswith(letters)]
    close = started or get_close_matches(letters, by_letters, n=1, cutoff=0.78)
    return by_letters[close[0]] if close else None


def parent_of(name: str) -> str:
    """`Melee` for `Melee (blade)`."""
    return name.partition("(")[0].strip() or name


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """Equal for Carouse and Carousing, or Gambler and Gambling."""
    return re.sub(r"(?<=.{4})(?:ing|ion|ery|ers?|or|al|e|s)$", "", skill_key(name))


@cache
def _published_stems() -> frozenset[str]:
    return frozenset(map(stem, [*CLASSIC, *LATER]))


def is_published(name: str) -> bool:
    """Whether it is some edition's skill, in any form of its name and with any specialty."""
    return stem(parent_of(name)) in _published_stems()


_USUAL = {bare(name): name for name in (*CLASSIC, *LATER)}


def usual_spelling(key: str) -> str:
    """`Gun Combat` for a program's `guncombat`. A name with a capital first stays as it is."""
    return key if key[:1].isupper() else _USUAL.get(bare(key)) or key.title()
