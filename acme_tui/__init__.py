"""acme: a terminal campaign tracker.

The public interface is the `acme` command and the save format.
"""

__version__ = "1.0.0"
