"""The last step of a player's proposal: seeing it as the referee will, and saying why."""

from typing import Any

from acme_tui.operations.base import Operation
from acme_tui.operations.inbox.proposals import Propose
from acme_tui.operations.inbox.terms import Typed
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.render.inbox import with_forecast


def ask_why(app: CampaignApp, operation: Operation[Any, Any], sent: Then = None) -> None:
    typed = Typed.of(operation)
    outlook = app.campaign.preview(Propose(typed=typed))  # it refuses before the form opens

    def submit(values: Values) -> Then:
        app.perform(Propose(typed=typed, reason=values["why"]))
        return sent

    why = Field("why", "Why", getattr(operation, "reason", ""), "for the referee; may be blank")
    app.open(
        Form(
            "Propose this to the referee",
            [why],
            submit,
            verb="send",
            preview=lambda values: with_forecast(outlook),
            slow=outlook.project is not None,
        )
    )
