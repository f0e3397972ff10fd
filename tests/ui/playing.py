"""Driving an app through Textual's Pilot, from plain test functions."""

import asyncio
import re
from contextlib import contextmanager

from textual import events

from acme_tui.ui.app import RefereeApp
from acme_tui.ui.watch import WatchApp

_NAMED = {
    "\r": "enter",
    "\t": "tab",
    "\x1b": "escape",
    "\b": "backspace",
    "↑": "up",
    "↓": "down",
    "→": "right",
    "←": "left",
    "⇟": "pagedown",
    "⌦": "delete",
}


def says(words, shown):
    """Wherever the lines break, which for a message with a path in it depends on the machine."""
    return "".join(words.split()) in re.sub(r"[\s┃│]", "", shown)


async def settle(pilot):
    for _ in range(2):
        await pilot.pause()
        await pilot.app.workers.wait_for_complete()
    await pilot.pause()
    if pilot.app.workers:  # keys that waited for one piece of work have asked for another
        await settle(pilot)


async def send(pilot, keys):
    """`{dice}` tabs to the field of that name, and `^t` is ctrl+t."""
    first, *rest = re.split(r"\{(\w+)\}", keys)
    await _burst(pilot, first)
    for name, typed in zip(rest[::2], rest[1::2], strict=True):
        assert name in pilot.app.screen.fields, f"the form has no field {name}"
        while pilot.app.screen.current.name != name:
            await _burst(pilot, "\t", settled=False)
        await _burst(pilot, typed)


async def _burst(pilot, keys, settled=True):
    """All at once, as on a slow link."""
    letters = iter(keys)
    for letter in letters:
        name = f"ctrl+{next(letters)}" if letter == "^" else _NAMED.get(letter)
        pilot.app.post_message(events.Key(name or letter, None if name else letter))
    taken = asyncio.Event()
    pilot.app.call_later(taken.set)
    while not taken.is_set() and pilot.app.is_running:
        await asyncio.sleep(0.005)
    if settled:
        await settle(pilot)


class Player:
    def __init__(self, app, run):
        self.app, self._run = app, run

    @property
    def text(self):
        async def read(pilot):
            await settle(pilot)
            return self._drawn()

        return self._run(read)

    def _drawn(self):
        from textual._context import visible_screen_stack

        visible_screen_stack.set(self.app._background_screens)
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def __call__(self, keys):
        self._run(lambda pilot: send(pilot, keys))
        return self.text

    def keys(self, keys):
        """Quicker than a call, since it neither waits for the screen nor reads it."""
        self._run(lambda pilot: _burst(pilot, keys, settled=False))

    def run(self, command):
        """As the palette would, so that commands with no key can be run too."""
        self.app.call_later(self.app.run_command, command)
        self.app.call_later(self.app._settle)
        return self("")

    def close_dialogs(self):
        while self.app.screen is not self.app.frame:
            self("\x1b")
        return self("\x1b")

    def screenshot(self):
        async def take(pilot):
            return self.app.export_screenshot()

        return self._run(take)

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self("")

    def click(self, words, times=1):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if words in row)
        self._run(lambda pilot: pilot.click(offset=(row.index(words), y), times=times))
        return self("")

    def wait_for(self, words):
        for _ in range(200):
            if words in (text := self.text):
                return text
            self._run(lambda pilot: pilot.pause(0.05))
        raise AssertionError(f"{words!r} never appeared:\n{text}")


@contextmanager
def driving(app, size=(80, 24)):
    """The app runs in one task, which takes its steps from the test one at a time."""
    loop, steps = asyncio.new_event_loop(), asyncio.Queue()

    async def serve():
        async with app.run_test(size=size) as pilot:
            while job := await steps.get():
                step, done = job
                done.set_result(await step(pilot))

    def run(step):
        steps.put_nowait((step, done := loop.create_future()))
        loop.run_until_complete(asyncio.wait([done, serving], return_when=asyncio.FIRST_COMPLETED))
        return (done if done.done() else serving).result()

    serving = loop.create_task(serve())
    try:
        run(settle)
        yield Player(app, run)
    finally:
        steps.put_nowait(None)
        loop.run_until_complete(serving)
        loop.run_until_complete(loop.shutdown_default_executor())
        loop.close()


def playing(folder, size=(80, 24)):
    return driving(RefereeApp(folder), size)


def watching(folder):
    with driving(WatchApp(folder), (120, 80)) as view:
        return view.text
