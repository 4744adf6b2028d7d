#!/bin/sh
# Installs or updates the command `scoresheet` for this user, on Linux or macOS: sh scripts/install.sh
# uv takes a Python that the product runs on, and fetches one if the computer has none.
set -eu
cd "$(dirname "$0")/.."

uv=$(command -v uv) || {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    sh scripts/programs.sh venv-module python3
    python3 -m venv "$scratch"
    "$scratch/bin/python" -m pip install --quiet --disable-pip-version-check uv
    uv=$scratch/bin/uv
}
pythons=$(sed -n 's/^requires-python = "\([^"]*\)".*/\1/p' pyproject.toml)
"$uv" tool install --quiet --compile-bytecode --force --reinstall-package scoresheet --python "$pythons" .
case ":$PATH:" in
*":$("$uv" tool dir --bin):"*) echo "Installed. Start it with: scoresheet serve" ;;
*)
    "$uv" tool update-shell || true  # it refuses where the shell's files have the folder already
    echo "Installed. Open a new terminal, and start it with: scoresheet serve"
    ;;
esac
