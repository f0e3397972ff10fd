"""A roll form's Secret field, which follows who is rolling."""

from acme_tui.operations.rolls.tasks import RollContest, RollTask
from acme_tui.ui.dialogs.field import Field
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import toggle
from acme_tui.ui.referee import Referee
from acme_tui.ui.widgets.fields import YES_NO

Roll = RollTask | RollContest


class SecretDefault:
    def __init__(self, app: Referee, roll: Roll) -> None:
        """The `roll` is as the form opens."""
        self._app, self._asked_for = app, roll.secret
        self._default = roll.starts_secret(app.view.state)

    @property
    def field(self) -> Field:
        return toggle("secret", "Secret", self._asked_for or self._default)

    def follow(self, form: Form, roll: Roll) -> None:
        """Only when the default changes, so that the referee's own choice stands."""
        default = roll.starts_secret(self._app.view.state)
        if default != self._default:
            self._default = default
            form.inputs["secret"].set_text(YES_NO[default or self._asked_for])
