#!/bin/sh
# need.sh "PROGRAMS" "DEBIAN PACKAGES": installs the packages if a program is missing.
set -eu
PATH="$PATH:/usr/sbin:/sbin"
missing=""
for program in $1; do
    command -v "$program" >/dev/null || missing="$missing $program"
done
[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "Please install these programs:$missing" >&2
    echo "  Fedora: sudo dnf install dosfstools mtools xorg-x11-server-Xvfb xdotool chromium firefox npm" >&2
    echo "  Arch:   sudo pacman -S dosfstools mtools xorg-server-xvfb xdotool chromium firefox npm" >&2
    exit 1
fi
[ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2
