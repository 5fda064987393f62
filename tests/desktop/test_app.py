import subprocess
import sys

LOADING = """
import gc, os, sys
from kakiwake_desktop.app import Application
from kakiwake_desktop.checking.service import CheckState

usual = gc.get_threshold()
app = Application()
sys.excepthook = sys.__excepthook__
for state in CheckState:
    app.window.service._enter(state)
    assert (gc.get_threshold() == usual) == (state is not CheckState.LOADING), state
os._exit(0)
"""


def test_full_garbage_collections_are_put_off_only_while_the_model_loads():
    subprocess.run([sys.executable, "-c", LOADING], check=True, timeout=60)
