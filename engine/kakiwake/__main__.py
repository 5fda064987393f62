"""`python -m kakiwake`: the command line without the editor."""

import sys

from kakiwake.cli import run

sys.exit(run(sys.argv[1:]))
