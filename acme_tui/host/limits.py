"""What a connection may ask of the host. docs/players.md states each of these."""

LOGIN_SECONDS = 300  # it includes the time that a player takes over the fingerprint
LEAVING_SECONDS = 30  # for a slow link to take the last bytes
CODE_ATTEMPTS = 3  # in one connection
KEY_ATTEMPTS = 20
FAILURES_PER_ADDRESS = 10  # wrong codes and passwords, within FAILURE_SECONDS
FAILURE_SECONDS = 600
CONNECTIONS = 32
LOGGING_IN_PER_ADDRESS = 10
CONNECTIONS_PER_PLAYER = 4
WINDOW = (400, 120)
