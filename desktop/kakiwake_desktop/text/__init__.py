"""The text on the screen: its buffer, its view and its underlines."""
