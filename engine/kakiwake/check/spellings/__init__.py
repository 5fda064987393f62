"""Words that a work spells in more than one way (表記ゆれ)."""
