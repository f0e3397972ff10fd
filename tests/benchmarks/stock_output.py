"""acme as stock Textual would send it, without the cell diff."""

from textual.app import App

from acme_tui.cli.main import main
from acme_tui.ui.terminal.app import TerminalApp

if __name__ == "__main__":
    TerminalApp._display = App._display
    main()
