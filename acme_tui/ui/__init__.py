"""The Textual app. It holds no rule: keys call actions, and screens draw the result."""
