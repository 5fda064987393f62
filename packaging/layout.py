"""Where the packaging scripts read and write."""

import sys
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = PROJECT["version"]
LEAST_MACOS = "14.0"
DIST = ROOT / "dist"
BUNDLE_NAME = "Kakiwake.app" if sys.platform == "darwin" else "kakiwake"

# One folder a platform, since a build under Wine shares the checkout.
WORK = ROOT / "build" / f"bundle-{sys.platform}"
# What build.py stages for the spec.
PREPARED = WORK / "prepared"
LICENCES = WORK / "licences"
ICONS = WORK / "icons"


def data_in(bundle: Path) -> Path:
    return bundle / ("Contents/Resources" if bundle.suffix == ".app" else "_internal")


def licences_in(bundle: Path) -> Path:
    return (data_in(bundle) if bundle.suffix == ".app" else bundle) / "licences"


def holds_wlsp(licences: Path) -> bool:
    return (licences / "dictionaries" / "wlsp.txt").exists()
