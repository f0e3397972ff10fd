"""The one way into a campaign: doing operations, who may do them, and what each actor sees."""
