"""The language of the interface."""

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication, QLibraryInfo, QLocale, QTranslator

from kakiwake.errors import KakiwakeError
from kakiwake.messages import in_japanese
from kakiwake_resources import FOLDER

TRANSLATIONS = FOLDER / "translations"
# Qt's own Japanese lacks these two, so they are listed for ours.
QT_TRANSLATE_NOOP("QFileDialog", "&Look in:")
QT_TRANSLATE_NOOP("QFileDialog", "Files of &type:")


def install_language(app: QCoreApplication, choice: str) -> list[QTranslator]:
    """Call before making any widget. Qt's own buttons and dialogs are translated too."""
    if choice == "system":
        choice = "ja" if QLocale.system().uiLanguages()[0].startswith("ja") else "en"
    QLocale.setDefault(QLocale(choice))
    if choice != "ja":
        return []
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    translators = []
    for name, folder in (("qtbase_ja", qt_folder), ("kakiwake_ja", str(TRANSLATIONS))):
        translator = QTranslator(app)
        translator.load(name, folder)
        app.installTranslator(translator)
        translators.append(translator)
    return translators


def is_english() -> bool:
    return QLocale().language() != QLocale.Language.Japanese


def in_language(said: str | KakiwakeError) -> str:
    """The engine has no Qt, so it has a catalogue of its own."""
    return str(said) if is_english() else in_japanese(said)


def describe(error: BaseException) -> str:
    if isinstance(error, KakiwakeError):
        return in_language(error)
    return f"{type(error).__name__}: {error}"
