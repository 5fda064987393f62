"""The data that ships with Kakiwake."""

from pathlib import Path

FOLDER = Path(__file__).parent
