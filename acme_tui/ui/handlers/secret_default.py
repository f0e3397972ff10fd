"""A form's Secret field, which follows who is rolling or leading."""

from typing import Protocol

from acme_tui.campaign.saved.state import State
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import toggle
from acme_tui.ui.widgets.fields import YES_NO


class MayBeSecret(Protocol):
    @property
    def secret(self) -> bool: ...
    def starts_secret(self, state: State) -> bool: ...


class SecretDefault:
    def __init__(self, app: CampaignApp, operation: MayBeSecret) -> None:
        """The `operation` is as the form opens."""
        self._app, self._asked_for = app, operation.secret
        self._default = operation.starts_secret(app.view.state)

    @property
    def field(self) -> Field:
        return toggle("secret", "Secret", self._asked_for or self._default)

    def follow(self, form: Form, operation: MayBeSecret) -> None:
        """Set Secret when its default changes, and only then, so that a choice stands."""
        default = operation.starts_secret(self._app.view.state)
        if default != self._default:
            self._default = default
            form.inputs["secret"].set_text(YES_NO[default or self._asked_for])
