#!/bin/sh
# Stands in for whichever command it is linked as. A file in $STATE named "offline" or "broken" spoils it.
set -eu
name=${0##*/}
note() { echo "$name $*" >>"$STATE/calls"; }
holds() { grep -qsxF -- "$2" "$STATE/$1"; }
add() { holds "$1" "$2" || echo "$2" >>"$STATE/$1"; }
drop() { grep -vxF -- "$2" "$STATE/$1" >"$STATE/scratch" || true; mv "$STATE/scratch" "$STATE/$1"; }
need_root() { [ -n "${SUDO_USER:-}" ] || { echo "$name: Permission denied" >&2; exit 1; }; }
names() { for word in "$@"; do case $word in -* | *=* | install | remove | auto) ;; *) echo "$word" ;; esac; done; }

case "$name $*" in
"sudo "*) note "$@"; SUDO_USER=ref exec "$@" ;;
"id -un") cat "$STATE/user" ;;
"id -u") echo 1000 ;;
"id -Gn ref") xargs <"$STATE/groups" ;;
"groupadd --force --system "*) need_root ;;
"gpasswd --add ref "*) need_root; add groups "$3" ;;
"gpasswd --delete ref "*) need_root; drop groups "$3" ;;
"dpkg --print-architecture") cat "$STATE/architecture" ;;
"getconf LONG_BIT") if holds architecture arm64; then echo 64; else echo 32; fi ;;
"dpkg-query --show "*) sed 's/^/installed /' "$STATE/packages"; echo "config-files mosquitto" ;;
"dpkg-query -W "*) if holds packages "$4" || holds packages "$5"; then echo installed; fi ;;
"apt-cache show "*) exit 100 ;;
"apt-get "*update) need_root; [ ! -e "$STATE/offline" ] ;;
"apt-get "*" install "*)
    need_root
    for package in $(names "$@"); do
        add packages "$package"
        if [ "$package" = gcc-avr ]; then add packages binutils-avr; fi
        [ ! -e "$STATE/offline" ] || { echo "E: Failed to fetch" >&2; exit 100; }
    done ;;
"apt-mark auto "*) need_root; for package in $(names "$@"); do add unwanted "$package"; done ;;
"apt-get --simulate autoremove")
    while read -r package; do holds depended-on "$package" || echo "Remv $package [1.0]"; done <"$STATE/unwanted" ;;
"apt-get "*" remove "*) need_root; for package in $(names "$@"); do drop packages "$package"; done ;;
"systemctl get-default") echo graphical.target ;;
"systemctl --user "*) note "$@" ;;
"udevadm control --reload") need_root ;;
"python3 -c import ensurepip") holds packages python3-venv ;;
"python3 -c "*) ;;
"python3 -m venv --clear .venv")
    note "$@"
    rm -rf .venv
    mkdir -p .venv/bin .venv/lib
    touch .venv/pyvenv.cfg
    ln -s "$0" .venv/bin/python ;;
"python -c "*) [ -d "${0%/bin/python}/lib" ] ;;
"python -m pip --version") ;;
"python -m pip install "*) note "$@"; [ ! -e "$STATE/offline" ] ;;
"python -P -m buzzref.compiling --check") [ .venv/compiled -nt vision/kernel.py ] ;;
"python -P -m buzzref.compiling")
    [ .venv/compiled -nt vision/kernel.py ] || { note "$@"; [ ! -e "$STATE/broken" ] && touch .venv/compiled; } ;;
"python -P -m buzzref "*) note "$@" ;;
*) echo "The stand-in does not know: $name $*" >&2; exit 99 ;;
esac
