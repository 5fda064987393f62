"""Kinds of file that people take for documents and that cannot be checked, with what to do."""

ZIP = b"PK\x03\x04"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")

PASSWORD_PROTECTED = (
    "it is password-protected. Save a copy without the password.",
    "パスワードで保護されています。パスワードを解除して保存し直してください。",
)
OTHER_ARCHIVE = (
    "it is a zip archive or another program's file, not a Word document. Save it as .docx or text.",
    "zip 形式またはほかのアプリのファイルです。.docx かテキストで保存し直してください。",
)
_BY_SIGNATURE = {
    _COMPOUND_FILE: (
        "it is in an old binary format, such as Word's .doc or Ichitaro's. Save it as .docx.",
        "旧形式の Word 文書（.doc）や一太郎などのファイルです。.docx で保存し直してください。",
    ),
    b"%PDF-": (
        "it is a PDF. Check the document it was made from, or copy its text.",
        "PDF には対応していません。元の文書を開くか、本文をコピーして貼り付けてください。",
    ),
    b"{\\rtf": (
        "it is rich text (RTF). Save it as .docx or plain text.",
        "リッチテキスト（RTF）には対応していません。.docx かテキストで保存し直してください。",
    ),
}


def unsupported_kind(data: bytes) -> tuple[str, str] | None:
    """The cause in English and Japanese, if the data is of such a kind."""
    # Word wraps an encrypted .docx in the same container as a .doc.
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        return PASSWORD_PROTECTED
    return next((cause for start, cause in _BY_SIGNATURE.items() if data.startswith(start)), None)
