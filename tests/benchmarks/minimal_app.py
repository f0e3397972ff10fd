"""The yardstick: the least Textual app that shows a table."""

from textual.app import App
from textual.widgets import DataTable, Footer, Header


class Minimal(App):
    BINDINGS = [("q", "quit", "Quit")]

    def compose(self):
        yield from (Header(), DataTable(cursor_type="row"), Footer())

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("Name", "State")
        table.add_rows((f"Row {number}", "ready") for number in range(100))


if __name__ == "__main__":
    Minimal().run()
