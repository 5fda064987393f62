"""Open documents, their files and their drafts."""
