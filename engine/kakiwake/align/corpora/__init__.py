"""The paper's methods: senses to categories, from two tagged corpora."""
