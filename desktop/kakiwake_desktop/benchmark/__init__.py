"""How fast the editor is."""
