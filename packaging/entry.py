"""The bundle's first script."""

import os
import sys

from kakiwake_desktop.launch import main

if sys.platform == "linux":
    # A browser or file manager started from the editor must not load the bundle's libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # A child that is the bundle itself then has to find them afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
