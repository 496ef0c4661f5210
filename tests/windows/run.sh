#!/usr/bin/env bash
# Runs, on the Python that set-up.sh made, the tests that touch files, the console, the store and
# the server. Wine maps AUX and COM1 to a real serial port, so no test opens a device's name.
set -euo pipefail
home=$1
shift
export WINEPREFIX=$home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8 PYTHONPYCACHEPREFIX='C:\bytecode'
export WINEDLLOVERRIDES='winemenubuilder.exe='
# Wine takes this folder for a network share.
mkdir -p "$WINEPREFIX/dosdevices/unc/nas/jeux"
export EDAD_TEST_SHARE='\\nas\jeux'
unset EDAD_NO_SKIP PYTHONDONTWRITEBYTECODE PYTEST_DEBUG_TEMPROOT
(($#)) || set -- tests/windows tests/desktop/test_home.py tests/released/test_released.py \
    tests/imports/test_{files_as_saved,foundry,workbooks}.py \
    tests/cli/test_{backups,scripts,shell,streams}.py tests/exports/test_data.py \
    tests/store/test_{appending,arrivals,files}.py tests/trust/test_{copies,seals}.py \
    tests/web/test_{guards,serve}.py

# Python under Wine needs pipes for its standard streams, and not a file or /dev/null.
true | wine "$home/python/python.exe" -m pytest -q -p no:cacheprovider "$@" 2>&1 | cat
