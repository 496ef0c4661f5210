#!/usr/bin/env bash
# Makes, in the folder that it is given, Windows' own Python under Wine, with this project's
# dependencies. It needs wine, binutils-mingw-w64-x86-64 and micromamba.
set -euo pipefail
home=$1 pip=("$2" -m pip)
python=$home/python

rm -rf "$home"
micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge python=3.11
# Wine has no WMI service, and `platform` would wait for it.
rm -f "$python/DLLs/_wmi.pyd"
# conda keeps libraries in a folder that only its own activation puts on the path.
cp "$python"/Library/bin/*.dll "$python/DLLs"

# pip reads markers as this machine's, so what only Windows needs is named here.
"${pip[@]}" install --quiet --platform win_amd64 --python-version 3.11 --only-binary :all: \
    --target "$python/Lib/site-packages" --upgrade --no-compile \
    ".[foundry,postgres]" colorama tzdata httpx hypothesis jsonschema markdown-it-py pytest
# The tests run on the source itself.
rm -r "$python/Lib/site-packages/edad"
mkdir "$python/Lib/site-packages/edad"
for folder in ledger projections cli examples; do
    ln -s "$PWD/$folder" "$python/Lib/site-packages/edad/$folder"
done

# Wine 8 lacks this library, from which extensions written in Rust take their random numbers.
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" "$home/random.def"

WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' wineboot --init
cp "$python/bcryptprimitives.dll" "$home/prefix/drive_c/windows/system32"
touch "$home/ready"
