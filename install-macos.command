#!/bin/sh
# Installs, upgrades or removes Edad Ledger on macOS or Linux. It needs no Python: uv brings one.
set -eu
cd "$(dirname "$0")"
PATH=$PATH:$HOME/.local/bin
export UV_PYTHON_PREFERENCE="${UV_PYTHON_PREFERENCE:-only-managed}"

say() { printf '%s\n%s\n\n' "$1" "$2"; }
fail() {
    say "L'installation a échoué : voyez ci-dessus, et vérifiez la connexion à Internet." \
        "The installation failed: see above, and check the internet connection."
    exit 1
}

if ! command -v uv >/dev/null; then
    say "Téléchargement de uv…" "Downloading uv…"
    curl -LsSf https://astral.sh/uv/install.sh | sh
    command -v uv >/dev/null || fail
fi
edad=$(uv tool dir --bin)/edad

if [ -e "$edad" ]; then
    say "Edad Ledger est installé. Entrée : le mettre à jour. R puis Entrée : le retirer." \
        "Edad Ledger is installed. Enter: upgrade it. R then Enter: remove it."
    read -r answer || answer=
    "$edad" desktop stop >/dev/null 2>&1 || true
    if [ "$answer" = r ] || [ "$answer" = R ]; then
        "$edad" desktop icon --remove >/dev/null 2>&1 || true
        uv tool uninstall --quiet edad-ledger
        say "Edad Ledger est retiré. Vos campagnes restent en place." \
            "Edad Ledger is removed. Your campaigns stay."
        exit
    fi
fi

say "Installation d'Edad Ledger…" "Installing Edad Ledger…"
install() {
    uv tool install --quiet --force --reinstall --compile-bytecode --python "${UV_PYTHON:-3.13}" "$@"
}
# The extras are left out where they have no wheel.
install --no-build-package plyvel-next --no-build-package plyvel-ci ".[foundry,postgres]" 2>/dev/null ||
    install . || fail
uv tool update-shell --quiet || true
"$edad" desktop icon >/dev/null || fail

say "C'est prêt : lancez Edad Ledger par son icône, parmi vos applications." \
    "It is ready: start Edad Ledger by its icon, among your applications."
if [ -e "$HOME/.edad/bin/edad" ]; then
    say "Une ancienne installation est dans ~/.edad : retirez ce dossier, et son alias de ~/.zshrc et ~/.bashrc." \
        "An older installation is in ~/.edad: remove that folder, and its alias from ~/.zshrc and ~/.bashrc."
fi
say "Pour le mettre à jour ou le retirer, relancez ce fichier." "To upgrade or remove it, run this file again."
