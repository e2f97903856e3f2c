#!/bin/sh
# Installs Redis with the system's package manager, unless it is there or the settings name one.
set -eu

has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

has redis-server || has valkey-server && exit 0
.venv/bin/python -c 'from cardtable_adapters.settings import given_settings as given
raise SystemExit("REDIS_URL" not in given())' && exit 0

echo "Installing Redis with the system's package manager."
if has apt-get; then
    as_root apt-get update -qq
    as_root apt-get install -y -qq redis-server
elif has dnf; then
    as_root dnf install -y valkey || as_root dnf install -y redis
elif has pacman; then
    as_root pacman -S --noconfirm valkey
elif has apk; then
    as_root apk add redis
elif has brew; then
    brew install redis
else
    echo "No known package manager. Install redis-server or valkey-server, or set CARDTABLE_REDIS_URL." >&2
    exit 1
fi
