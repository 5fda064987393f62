"""`python -m kakiwake`: the command line without the editor."""

import sys

from kakiwake.cli.app import main

sys.exit(main(sys.argv[1:]))
