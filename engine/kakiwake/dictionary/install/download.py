"""Downloads the dictionaries' files, each pinned to a commit and verified."""

import hashlib
import http.client
import ssl
import urllib.error
import urllib.request
from dataclasses import dataclass

import certifi

from kakiwake.dictionary.senses import Source
from kakiwake.dictionary.sources import USAGE, WLSP, WORDNET
from kakiwake.messages import Message
from kakiwake.progress import Progress

HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 5
_MAX_BYTES = 128 << 20


@dataclass(frozen=True)
class PinnedFile:
    source: Source
    # Repository, commit and path.
    location: str
    blob_id: str
    encoding: str = "utf-8-sig"

    @property
    def name(self) -> str:
        return self.location.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"{HOST}/{self.location}"


PINNED_FILES = (
    PinnedFile(
        USAGE,
        "hiroyuki-komatsu/japanese-usage-dictionary/38d34621238afe66e8e669ff0a37bc84039b6b93"
        "/usage_dict.txt",
        "cb55ff92725bf5b25f9c5f79be0d1c4f06df77d1",
    ),
    PinnedFile(
        WORDNET,
        "omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/jpn/wn-data-jpn.tab",
        "9867949096c0b90e0820f450b749000db8872f3b",
    ),
    PinnedFile(
        WLSP,
        "masayu-a/WLSP/e809cf8203f8ab2ab2adef60d2fd0b2f643ac524/bunruidb.txt",
        "3a567b7d4489c18f038fdd689d6ffa79b05b9175",
        "cp932",
    ),
)


def blob_id(data: bytes) -> str:
    """What git calls a file with these bytes."""
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def trusted_certificates() -> ssl.SSLContext:
    """The system's certificates, and certifi's: a frozen or python.org macOS Python finds none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class Downloader:
    """Never retries, and once the host has failed to answer does not wait for it again."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._unreachable: str | None = None

    def fetch(self, file: PinnedFile) -> bytes:
        """Raises ValueError with the reason if the file cannot be had."""
        if self._unreachable:
            raise ValueError(self._unreachable)
        stage = Message("Downloading {name}", name=file.source.title)
        self._progress(stage, 0, 0)
        data = bytearray()
        try:
            with urllib.request.urlopen(
                file.url, timeout=_TIMEOUT_SECONDS, context=trusted_certificates()
            ) as response:
                total = response.length or 0
                while len(data) < _MAX_BYTES and (chunk := response.read(1 << 18)):
                    data += chunk
                    self._progress(stage, len(data), total)
        except urllib.error.HTTPError as error:
            error.close()
            raise ValueError(Message("the server answered {status}", status=error.code)) from error
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            self._unreachable = Message("no connection: {cause}", cause=cause)
            raise ValueError(self._unreachable) from error
        if blob_id(bytes(data)) != file.blob_id:
            raise ValueError(Message("the download does not match its checksum"))
        return bytes(data)
