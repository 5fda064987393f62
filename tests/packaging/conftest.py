import sys
from pathlib import Path

# The packaging scripts are not a package: they import each other as neighbours.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
