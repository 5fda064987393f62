"""How files that are not text begin, and what to do about those that cannot be checked."""

from kakiwake.messages import Message

ZIP, PDF = b"PK\x03\x04", b"%PDF-"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")

PASSWORD_PROTECTED = Message("it is password-protected. Save a copy without the password.")
OTHER_ARCHIVE = Message(
    "it is a zip archive or another program's file, not a Word document. Save it as .docx or text."
)
_BY_SIGNATURE = {
    _COMPOUND_FILE: Message(
        "it is in an old binary format, such as Word's .doc or Ichitaro's. Save it as .docx."
    ),
    b"{\\rtf": Message("it is rich text (RTF). Save it as .docx or plain text."),
}
SIGNATURES = (ZIP, PDF, *_BY_SIGNATURE)


def unsupported_kind(data: bytes) -> Message | None:
    """The cause, if the data is of such a kind."""
    # Word wraps an encrypted .docx in the same container as a .doc.
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        return PASSWORD_PROTECTED
    return next((cause for start, cause in _BY_SIGNATURE.items() if data.startswith(start)), None)
