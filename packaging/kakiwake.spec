# Run by build.py, which first stages the model, the dictionaries and the icons.

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)

import contents
from layout import (
    ICONS,
    LEAST_MACOS,
    LICENCES,
    PACKAGING,
    PREPARED,
    PROJECT,
    VERSION,
    holds_wlsp,
    licences_in,
)
from licences import write_software_licences

engine = contents.engine_modules()
excluded = contents.excluded_modules(PROJECT["dependencies"])
analysis = Analysis(
    [str(PACKAGING / "entry.py")],
    hookspath=[str(PACKAGING / "hooks")],
    # PyInstaller follows only import statements.
    hiddenimports=[*engine, *contents.modules_loaded_by(engine, excluded)],
    excludes=excluded,
    datas=[
        (str(PREPARED), "prepared"),
        *contents.resource_files(holds_wlsp(LICENCES)),
        *collect_data_files("unidic_lite", excludes=["**/*.pdf"]),
        *copy_metadata("kakiwake"),
    ],
)
binaries = contents.with_one_cpp_runtime(contents.without_unused(analysis.binaries))
datas = contents.without_unused(analysis.datas)
write_software_licences([*analysis.scripts, *analysis.pure, *binaries, *datas])
modules = PYZ(analysis.pure)


def program(name, console):
    icon = str(ICONS / "kakiwake.ico") if sys.platform == "win32" else None
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


programs = [program("kakiwake", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either always has a console or never has one. Shortcuts start this one.
    programs.append(program("kakiwakew", console=False))
folder = COLLECT(*programs, binaries, datas, name="kakiwake")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(LICENCES), prefix="licences"),
        name="Kakiwake.app",
        icon=str(ICONS / "kakiwake.icns"),
        bundle_identifier="app.kakiwake.Kakiwake",
        version=VERSION,
        info_plist={
            "LSMinimumSystemVersion": LEAST_MACOS,
            # Without this, macOS tells Qt that the user's language is English.
            "CFBundleLocalizations": ["ja", "en"],
            "CFBundleDocumentTypes": contents.macos_document_types(),
        },
    )
else:
    shutil.copytree(LICENCES, licences_in(Path(folder.name)))
