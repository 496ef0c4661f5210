@echo off
rem Installs, upgrades or removes Edad Ledger. It needs no Python: uv brings one.
setlocal
chcp 65001 >nul
pushd "%~dp0"
if not exist pyproject.toml goto zipped
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
if not defined UV_PYTHON_PREFERENCE set UV_PYTHON_PREFERENCE=only-managed
if not defined UV_PYTHON set UV_PYTHON=3.13

call uv --version >nul 2>nul
if not errorlevel 1 goto found
echo Téléchargement de uv... / Downloading uv...
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call uv --version >nul 2>nul
if errorlevel 1 goto failed

:found
for /f "delims=" %%f in ('uv tool dir --bin') do set "EDAD=%%f\edad.exe"
if not exist "%EDAD%" goto install
echo Edad Ledger est installé. Entrée : le mettre à jour. R puis Entrée : le retirer.
echo Edad Ledger is installed. Enter: upgrade it. R then Enter: remove it.
set ANSWER=
set /p ANSWER=
rem Windows cannot replace the files of a program that is running.
"%EDAD%" desktop stop >nul 2>nul
if /i not "%ANSWER%"=="r" goto install
"%EDAD%" desktop icon --remove >nul 2>nul
call uv tool uninstall --quiet edad-ledger
if errorlevel 1 goto failed
echo Edad Ledger est retiré. Vos campagnes restent en place.
echo Edad Ledger is removed. Your campaigns stay.
goto end

:install
echo Installation d'Edad Ledger... / Installing Edad Ledger...
call uv tool install --quiet --force --reinstall --compile-bytecode --no-build-package plyvel-next --no-build-package plyvel-ci ".[foundry,postgres]" 2>nul
rem The extras are left out where they have no wheel.
if errorlevel 1 call uv tool install --quiet --force --reinstall --compile-bytecode .
if errorlevel 1 goto failed
call uv tool update-shell --quiet
"%EDAD%" desktop icon >nul
if errorlevel 1 goto failed
echo C'est prêt : lancez Edad Ledger par son icône, sur le Bureau.
echo It is ready: start Edad Ledger by its icon, on the desktop.
echo Pour le mettre à jour ou le retirer, relancez ce fichier.
echo To upgrade or remove it, run this file again.

:end
pause
exit /b 0

:zipped
echo Extrayez d'abord tout le dossier : clic droit sur le fichier ZIP, puis Extraire tout.
echo Unpack the whole folder first: right-click the ZIP file, then Extract All.
pause
exit /b 1

:failed
echo L'installation a échoué : voyez ci-dessus, et vérifiez la connexion à Internet.
echo The installation failed: see above, and check the internet connection.
pause
exit /b 1
