#!/bin/sh
# Installs one program that pip cannot, unless it is there already: sh scripts/programs.sh tesseract
set -eu

# install "DEBIAN PACKAGES" "FEDORA PACKAGES" "HOMEBREW ARGUMENTS"
install() {
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    if command -v apt-get >/dev/null; then
        echo "Installing $1" >&2
        $sudo apt-get update -qq || true  # one unreachable source does not stop the others
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1 >/dev/null
    elif command -v dnf >/dev/null; then
        $sudo dnf install -y $2
    elif command -v brew >/dev/null; then
        [ -z "$3" ] || brew install $3
    else
        echo "Install this with your system's package manager, and try again: $1" >&2
        exit 1
    fi
}

case $1 in
venv)
    "$2" -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Scoresheet needs Python 3.11 to 3.14: name one, as in make run PYTHON=python3.13")'
    sh "$0" venv-module "$2"
    ;;
venv-module)
    "$2" -c 'import ensurepip' 2>/dev/null || install python3-venv python3 python
    ;;
tesseract)
    [ "$(tesseract --list-langs 2>/dev/null | grep -cxE 'pol|nld')" = 2 ] ||
        install "tesseract-ocr tesseract-ocr-pol tesseract-ocr-nld" \
            "tesseract tesseract-langpack-pol tesseract-langpack-nld" "tesseract tesseract-lang"
    ;;
chromium)
    command -v chromium >/dev/null || command -v chromium-browser >/dev/null ||
        install "chromium fonts-dejavu-core" chromium "--cask chromium"
    ;;
git)
    command -v git >/dev/null || install git git git
    ;;
fonts)
    install "fonts-breip fonts-bwht fonts-comic-neue fonts-crosextra-carlito fonts-dancingscript fonts-dejavu-core
        fonts-dkg-handwriting fonts-ecolier-court fonts-humor-sans fonts-kiloji fonts-klee fonts-kristi fonts-lato
        fonts-liberation fonts-rufscript fonts-seto fonts-sjfonts fonts-urw-base35 fonts-yusei-magic" liberation-fonts ""
    ;;
names)  # the word lists and fonts of the word model; the fonts go into the folder that is given
    install "wdutch wpolish" "" ""
    command -v npm >/dev/null || install npm npm node
    mkdir -p "$2"
    xargs npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$2" <training/words/fonts.txt
    ;;
nsis)
    command -v makensis >/dev/null || install nsis mingw64-nsis makensis
    ;;
libgl)
    install "libgl1 libglib2.0-0" "mesa-libGL glib2" ""
    ;;
*)
    echo "Unknown program: $1" >&2
    exit 2
    ;;
esac
