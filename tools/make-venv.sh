#!/bin/sh
# Makes .venv with pip in it, or says what is missing.
set -eu
python=$1

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "cardtable needs Python 3.11 or later. Name one, as in: make play PYTHON=python3.12" >&2
    exit 1
fi
"$python" -m venv .venv >/dev/null 2>&1 && exit 0

# Debian and Ubuntu ship the part of venv that installs pip in a package of its own.
"$python" -m venv --without-pip .venv
if ! "$python" -m pip --python .venv/bin/python install --quiet pip 2>/dev/null; then
    echo "This Python cannot put pip in a virtual environment. Run: sudo apt install python3-venv" >&2
    exit 1
fi
