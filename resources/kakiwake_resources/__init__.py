"""The data that ships with Kakiwake."""

from pathlib import Path

FOLDER = Path(__file__).parent
# The licences of the data, and the credit for its sources.
NOTICES = FOLDER / "NOTICES.md"
