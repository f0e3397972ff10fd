"""What both apps need of a slow, unreliable or plain terminal."""

import asyncio
import signal
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rich.color import ColorSystem
from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.strip import Strip

from acme_tui.parsing.text import printable
from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders
from acme_tui.ui.background import Latest
from acme_tui.ui.terminal import environment, themes
from acme_tui.ui.terminal.output import ChangedCells

if sys.platform == "win32":
    from acme_tui.ui.terminal.windows import ConsoleDriver as OwnDriver
else:
    from acme_tui.ui.terminal.driver import LinkDriver as OwnDriver

if TYPE_CHECKING:
    from acme_tui.service.changes import HeadWatcher

T = TypeVar("T")
LOOK_SECONDS = 1  # between looks for what the system does not report
GIVE_WAY_SECONDS = 0.025  # left to the referee, to draw what was just saved
_STOPPING = ("escape", "ctrl+c", "ctrl+q")
_TURN_SECONDS = 0.0005  # a finished frame waits this long for the thread that writes it


class KeyScreen(Screen[None], inherit_bindings=False):
    """A screen that takes each key to its end before the next is looked at."""

    AUTO_FOCUS = ""

    def take_key(self, key: str) -> bool:
        """`key` is a character, or a name such as `enter` or `ctrl+t`. True if it was used."""
        take = getattr(self.focused, "take_key", None)
        return bool(take and take(key))

    def take_paste(self, text: str) -> None:
        if take := getattr(self.focused, "take_paste", None):
            take(text)

    @property
    def nesting(self) -> int:
        """How many things Escape could close within this screen."""
        return 0

    def follow(self) -> None:
        """Called when the campaign has changed under this screen."""

    def say(self, text: str) -> None:
        """Words that pass, such as how far some work has got."""

    def refused(self, refusal: Refusal) -> None:
        """Called when work that a key set going is refused."""

    def quit(self) -> None:
        """Called at ctrl+q."""
        self.app.exit()

    def cycle_focus(self, step: int) -> None:
        chain = self.focus_chain
        if chain:
            place = chain.index(self.focused) + step if self.focused in chain else 0
            self.set_focus(chain[place % len(chain)])


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, theme: object, *, ascii_only: bool) -> None:
        super().__init__(
            driver_class=OwnDriver,
            css_path=[*sorted(folders.STYLES.glob("*.tcss"))],
            ansi_color=environment.wants_no_colour() or None,
        )
        self.just_closed = False  # whether the last key closed a dialog, or anything like one
        self.animation_level = "none"
        self._opening: list[Awaitable[Any]] = []
        self._asked: Latest | None = None  # work that a key asked for, and later keys wait for
        self._typed_ahead: deque[events.Key | events.Paste] = deque()
        self._watcher: HeadWatcher | None = None
        self.output = ChangedCells(
            self.console._color_system or ColorSystem.STANDARD,
            ascii_only=ascii_only or environment.wants_ascii(),
        )
        for name in themes.NAMES:
            self.register_theme(themes.textual_theme(name))
        self.use_theme(theme)

    @property
    def few_colours(self) -> bool:
        return self.no_color or self.output.colours == ColorSystem.STANDARD

    def use_theme(self, wanted: object) -> None:
        name = themes.TERMINAL if self.few_colours else wanted if wanted in themes.NAMES else "dark"
        self.console.push_theme(themes.roles(str(name)))
        self.theme = str(name)

    def serve(self) -> None:
        if sys.platform != "win32":  # even under nohup: with no terminal there is nothing to do
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
        sys.setswitchinterval(_TURN_SECONDS)
        self.run()
        for said in self.parting_words():
            print(printable(said), file=sys.stderr)
        sys.exit(self.return_code or 0)

    def parting_words(self) -> list[str]:
        """What to leave on the terminal once the app has gone."""
        return []

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(
                signal.SIGTERM, lambda: self.exit(return_code=143)
            )

    def follow_folder(self, folder: Path, wait: float = 0) -> None:
        """Call `poll` when that campaign changes, after a `wait` in seconds."""
        from acme_tui.service.changes import HeadWatcher

        def changed() -> None:
            time.sleep(wait)  # in the watcher's thread
            self.call_later(self.poll)

        if self._watcher:
            self._watcher.stop()
        self._watcher = HeadWatcher(folder, changed)
        self.call_later(self.poll)

    async def poll(self) -> None:
        """Take up what other terminals have done."""

    def on_unmount(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def in_game_words(self, message: str) -> str:
        """The message as the open campaign's game would word it, in an app that has one."""
        return message

    def hold_keys_for(self, mounting: Awaitable[Any]) -> None:
        """Hold later keys until this screen is there to take them."""
        self._opening.append(mounting)

    def work_out(self, work: Callable[[], T], deliver: Callable[[T], None]) -> None:
        """Do the work in a thread. Later keys wait for its result, and Escape stops it."""
        screen = self.screen
        assert isinstance(screen, KeyScreen)

        def go_on(finish: Callable[[], None]) -> None:
            self._asked = None
            try:
                finish()
            except Refusal as refusal:
                screen.refused(refusal)
            self.call_later(self._take_typed)

        self._asked = Latest(
            screen, lambda refusal: go_on(lambda: screen.refused(refusal)), screen.say
        )
        self._asked.run(work, lambda result: go_on(lambda: deliver(result)))

    def _stops_work(self, event: events.Key | events.Paste) -> bool:
        """Whether the key stops the work. In a quick burst, Escape is for what the keys opened."""
        if not (self._asked and isinstance(event, events.Key) and event.key in _STOPPING):
            return False
        if self._typed_ahead and not self._asked.shows_progress:
            return False
        self._asked.cancel()
        self._asked = None
        self._typed_ahead.clear()
        return event.key != "ctrl+q"

    async def _take_typed(self) -> None:
        while self._typed_ahead and not self._asked:
            event = self._typed_ahead.popleft()
            await self._settle()
            if isinstance(event, events.Key):
                await self._take(event)
            elif isinstance(self.screen, KeyScreen):
                self.screen.take_paste(event.text)
            await self._settle()

    async def on_event(self, event: events.Event) -> None:
        # Textual passes keys through several queues, where keys typed ahead overtake one another.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if not self._stops_work(event):
                self._typed_ahead.append(event)
                await self._take_typed()
        elif self._asked and isinstance(event, events.MouseEvent):
            return
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            if isinstance(event, events.Resize | Driver.SignalResume):
                self.repaint()
            await super().on_event(event)

    async def _settle(self) -> None:
        while self._opening:
            await self._opening.pop(0)

    @property
    def _depth(self) -> int:
        return sum(1 + each.nesting for each in self.screen_stack if isinstance(each, KeyScreen))

    async def _take(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        if key == "ctrl+j":  # as Enter arrives if it is typed before the app has started
            key = "enter"
        key, depth = self.meant_by(key), self._depth
        if not (self._take_own_key(key) or self._give_to_screen(key)):
            await self._check_bindings(key)  # a text field's own editing keys
        self.just_closed = self._depth < depth or (self.just_closed and key == "ctrl+c")

    def _take_own_key(self, key: str) -> bool:
        """Take a key that means the same whatever is open."""
        if key == "ctrl+q" and isinstance(self.screen, KeyScreen):
            self.screen.quit()
        elif key == "ctrl+q":
            self.exit()
        elif key == "ctrl+l":
            self.repaint()
        elif key == "ctrl+z" and self.may_suspend():
            self.suspend_to_shell()
        else:
            return False
        return True

    def _give_to_screen(self, key: str) -> bool:
        return isinstance(self.screen, KeyScreen) and self.screen.take_key(key)

    def meant_by(self, key: str) -> str:
        """The key to take in place of one that was pressed. A click on a row is not asked about."""
        return key

    def may_suspend(self) -> bool:
        """Whether ctrl+z means that here. It never does for a player."""
        return False

    def suspend_to_shell(self) -> None:
        self.action_suspend_process()

    def show_progress(self, share: float) -> None:
        """Write straight to the terminal: an action holds the event loop until it is saved."""
        if self._driver and not self.is_headless:
            self._driver.write(f"\x1b[{self.size.height};1H\x1b[2K Working: {share:.0%}")
            self._driver.flush()
            self.repaint()

    def repaint(self) -> None:
        self.output.forget()
        if self.screen_stack:
            self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if (
            renderable is not None
            and not self._batch_count
            and self._running
            and self._driver
            and not self.is_headless
        ):
            changes = self.output.update(_rows(screen, renderable))
            if changes and not self._closed:
                x, y = screen.outer_size.clamp_offset(self.cursor_position)
                self._begin_update()
                self._driver.write(f"{changes}\x1b[{y + 1};{x + 1}H")
                self._end_update()
                self._driver.flush()
        self.post_display_hook()

    def crash_report(self, error: Exception) -> str:
        import traceback

        return (
            "".join(traceback.format_exception(error))
            + "acme stopped on a fault. Every action shown was saved."
        )

    def _handle_exception(self, error: Exception) -> None:
        """Textual's report prints local variables, and those hold secrets."""
        from rich.text import Text

        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
            self._exit_renderables.append(Text(self.crash_report(error)))
        self._close_messages_no_wait()


def _rows(screen: Screen[Any], update: RenderableType) -> dict[int, Strip]:
    """Each row that the update touches, whole."""
    if isinstance(update, LayoutUpdate):
        return {y: Strip.join(parts) for y, parts in enumerate(update.strips)}
    assert isinstance(update, ChopsUpdate)
    compositor, touched = screen._compositor, {y for y, _, _ in update.spans}
    chops = compositor._render_chops(compositor.size.region, touched.__contains__)
    return {y: Strip.join(chops[y].values()) for y in sorted(touched)}
