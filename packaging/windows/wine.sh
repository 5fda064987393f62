#!/bin/bash
# Runs Windows Python on this checkout under Wine, as the user 山田 太郎 with code page 932:
#   packaging/windows/wine.sh packaging/build.py --prepared-model DIR --dist dist/windows
# An argument that ends in .exe is run instead of Python. The first run sets Wine up.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
# Outside the checkout, since Wine's drive Z: is a link to the whole file system.
work=${XDG_CACHE_HOME:-$HOME/.cache}/kakiwake-wine
drive=$work/prefix/drive_c
system=$drive/windows/system32
python="$drive/users/山田 太郎/python"
export WINEPREFIX=$work/prefix WINEDEBUG=${WINEDEBUG:--all}
# Wine's own C runtime lacks functions that NumPy calls.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase,mscms=n,b'
export WINEPATH='C:\users\山田 太郎\python;C:\users\山田 太郎\python\Library\bin'

japanese_wine() {
    # Not exported: Linux's Python would make a folder of this name in the checkout.
    PYTHONPYCACHEPREFIX='C:\pycache' \
        env USER='山田 太郎' LOCPATH="$work" LC_ALL=ja_JP.UTF-8 wine "$@"
}

# Makes a system library that Wine 8 lacks, from lines of "NAME = LIBRARY.NAME" on standard input.
forwarding_library() {
    { echo EXPORTS; cat; } > "$work/exports.def"
    as -o "$work/empty.o" /dev/null
    objcopy -O pe-x86-64 "$work/empty.o"
    ld -m i386pep --shared -e 0 -o "$system/$1" "$work/exports.def" "$work/empty.o"
}

imports_of() {
    LC_ALL=C objdump -p "$1" | awk "/DLL Name: $2/,/^\$/" | awk '$2 ~ /^[0-9]+$/ {print $3}'
}

set_up() {
    rm -rf "$work"
    mkdir -p "$work"
    localedef -i ja_JP -f UTF-8 "$work/ja_JP.UTF-8"
    japanese_wine winecfg -v win10

    local conda=(env CONDA_OVERRIDE_WIN=10 micromamba create -qy -c conda-forge --platform win-64)
    "${conda[@]}" -p "$work/icu" --no-deps icu
    "${conda[@]}" -p "$work/python" python=3.11
    rm -r "$work/python/lib"
    mv "$work/python" "$python"
    cp "$python/ucrtbase.dll" "$work"/icu/Library/bin/icu{uc,dt}[0-9]*.dll "$system"

    # pip goes by Linux's markers here, so the requirements that only Windows has are named.
    local site=$python/Lib/site-packages
    python -m pip wheel -q --no-deps -w "$work/wheels" unidic-lite "$root"
    python -m pip install -q --no-compile --target "$site" --find-links "$work/wheels" \
        --platform win_amd64 --python-version 3.11 --only-binary :all: \
        "$(echo "$work"/wheels/kakiwake-*.whl)[bundle]" colorama pefile pywin32-ctypes
    rm -r "$site"/kakiwake{,_desktop,_resources}
    printf 'Z:%s\n' "$root"/{engine,desktop,resources} > "$site/kakiwake.pth"

    local icu
    icu=$(basename "$system"/icuuc[0-9]*.dll .dll)
    imports_of "$site/PySide6/Qt6Core.dll" icuuc | sed "s/.*/& = $icu.&_${icu#icuuc}/" |
        forwarding_library icuuc.dll
    echo 'ProcessPrng = advapi32.SystemFunction036' | forwarding_library bcryptprimitives.dll
    # Each returns 0, which tells Qt that the screen has no colour profile.
    imports_of "$site/PySide6/plugins/platforms/qwindows.dll" mscms |
        sed 's/.*/& = kernel32.IsDebuggerPresent/' | forwarding_library mscms.dll
    touch "$work/ready"
}

[[ -e $work/ready ]] || set_up
[[ ${1:-} == *.exe ]] || set -- 'C:\users\山田 太郎\python\python.exe' "$@"
# Python cannot use a file that Wine hands it as standard output, but it can use a pipe.
japanese_wine "$@" 2>&1 | cat
