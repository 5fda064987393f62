"""The server with the checker's double. Files in the data folder make it wait or fail."""

import os
import sys
import time
from pathlib import Path

from kakiwake.errors import SetupNeededError
from kakiwake.folders import data_folder
from kakiwake.messages import Message
from kakiwake.server.app import serve

sys.path.insert(0, str(Path(__file__).parents[1]))

from rule_checker import RuleChecker


class Steered(RuleChecker):
    def suspect(self, sentences):
        if any("待て" in sentence for sentence in sentences):
            (data_folder() / "waiting").touch()
            while not (data_folder() / "go").exists():
                time.sleep(0.01)
        if any("ゆっくり" in sentence for sentence in sentences):
            time.sleep(0.6)
        if any("壊れろ" in sentence for sentence in sentences):
            raise ValueError(sentences)
        return super().suspect(sentences)


def load():
    # As ONNX Runtime does when a CUDA library is missing.
    print("Content-Length: 7\r\n\r", flush=True)
    os.write(1, b"noise")
    if (data_folder() / "no-model").exists():
        raise SetupNeededError(Message("Run `kakiwake setup`."))
    return Steered()


sys.exit(0 if serve(load, "normal", "words", japanese=False) else 1)
