import sys
from pathlib import Path

# The packaging scripts are not a package: they import each other as neighbours.
ROOT = Path(__file__).parents[2]
sys.path += [str(ROOT / "packaging"), str(ROOT)]
