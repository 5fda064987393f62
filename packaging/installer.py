"""Packs a bundle as a .deb, a Windows installer or a disk image, whichever it was built for."""

import argparse
import os
import platform
import shutil
import subprocess
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from icons import SVG, write_icons
from kakiwake.documents.formats import SUFFIXES
from layout import BUNDLE_NAME, DIST, PACKAGING, VERSION, holds_wlsp, licences_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", nargs="?", type=Path, default=DIST / BUNDLE_NAME)
    parser.add_argument("--fast", action="store_true", help="compress lightly, for trying it out")
    options = parser.parse_args()
    bundle = options.bundle.resolve()
    if not licences_in(bundle).is_dir():
        parser.error(f"{bundle} is not a bundle. Run packaging/build.py first.")

    if bundle.suffix == ".app":
        pack = disk_image
    else:
        pack = windows_installer if (bundle / "kakiwake.exe").exists() else debian_package
    edition = "" if holds_wlsp(licences_in(bundle)) else "-no-wlsp"
    with TemporaryDirectory(dir=bundle.parent) as scratch:
        packed = pack(bundle, f"kakiwake-{VERSION}{edition}", Path(scratch), options.fast)
        installer = packed.replace(bundle.parent / packed.name)
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")


def debian_package(bundle: Path, name: str, scratch: Path, fast: bool) -> Path:
    root = scratch / "debian" / "kakiwake"
    program = root / "opt/kakiwake"
    shutil.copytree(bundle, program, symlinks=True)
    for source, target in (
        (PACKAGING / "linux/kakiwake.desktop", "usr/share/applications/kakiwake.desktop"),
        (SVG, "usr/share/icons/hicolor/scalable/apps/kakiwake.svg"),
        (licences_in(bundle) / "README.txt", "usr/share/doc/kakiwake/copyright"),
    ):
        (root / target).parent.mkdir(parents=True)
        shutil.copyfile(source, root / target)
    for folder in ("usr/bin", "DEBIAN"):
        (root / folder).mkdir()
    (root / "usr/bin/kakiwake").symlink_to("/opt/kakiwake/kakiwake")
    (root / "usr/share/doc/kakiwake/licences").symlink_to("/opt/kakiwake/licences")

    paths = [path for path in (root, *root.rglob("*")) if not path.is_symlink()]
    for path in paths:
        # Root will own these, and every user must be able to read them.
        path.chmod(0o755 if path.is_dir() or path == program / "kakiwake" else 0o644)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = Template((PACKAGING / "linux/control").read_text(encoding="utf-8")).substitute(
        version=VERSION,
        architecture=architecture,
        kilobytes=sum(path.stat().st_size for path in paths) // 1024,
        depends=_system_dependencies(program, scratch),
    )
    (root / "DEBIAN/control").write_text(control, encoding="utf-8")
    package = scratch / f"{name}-{architecture}.deb"
    compression = ["-Zzstd", "-z1"] if fast else ["-Zxz", "-z6"]
    command = ["dpkg-deb", "--root-owner-group", *compression, "--build", str(root), str(package)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return package


def _system_dependencies(program: Path, scratch: Path) -> str:
    """The packages, with their least versions, whose libraries the bundle needs and lacks."""
    libraries = [path for path in program.rglob("*.so*") if not path.is_symlink()]
    (scratch / "debian/control").touch()
    # "NAME VERSION" with no package says that the bundle's own copy serves.
    own = [path.name.replace(".so.", " ") for path in libraries if ".so." in path.name]
    (scratch / "debian/shlibs.local").write_text("\n".join(own), encoding="utf-8")
    search = [f"-l{folder}" for folder in {library.parent for library in libraries}]
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", *search, *map(str, libraries)]
    printed = subprocess.check_output(command, cwd=scratch, text=True)
    return printed.strip().removeprefix("shlibs:Depends=")


def windows_installer(bundle: Path, name: str, scratch: Path, fast: bool) -> Path:
    write_icons(scratch)
    installer = scratch / f"{name}-windows-setup.exe"
    values = {
        "VERSION": VERSION,
        "BUNDLE": bundle,
        "OUTPUT": installer,
        "ICON": scratch / "kakiwake.ico",
        "SUFFIXES": ",".join(SUFFIXES),
        "FAST": fast,
        "WLSP": holds_wlsp(licences_in(bundle)),
    }
    defines = [f"-D{key}={value}" for key, value in values.items() if value]
    script = PACKAGING / "windows" / "kakiwake.nsi"
    command = ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, str(script)]
    # Outside Windows, makensis reads file names in the locale's encoding.
    subprocess.run(command, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
    return installer


def disk_image(bundle: Path, name: str, scratch: Path, fast: bool) -> Path:
    volume = scratch / "volume"
    # ditto keeps the links and attributes that the signature covers.
    subprocess.run(["ditto", str(bundle), str(volume / bundle.name)], check=True)
    (volume / "Applications").symlink_to("/Applications")
    image = scratch / f"{name}-macos-{platform.machine()}.dmg"
    options = ["-volname", "Kakiwake", "-fs", "HFS+", "-format", "ULFO" if fast else "ULMO"]
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", volume, image], check=True)
    return image


if __name__ == "__main__":
    main()
