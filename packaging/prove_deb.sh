#!/usr/bin/env bash
# Proves a Debian package in a fresh root that has no Python, as an ordinary user would meet it. Run it as root:
#   packaging/prove_deb.sh dist/tonebench_*.deb
# It installs it, uses it, upgrades it and removes it. It needs debootstrap, Xvfb and xdotool, which stay outside the
# root so that they cannot hide a missing dependency.
set -euo pipefail
if [[ -z ${OWN_MOUNTS:-} ]]; then # so that the root's mounts end with this script
    OWN_MOUNTS=1 exec unshare --mount xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24" "$0" "$@"
fi
checkout=$(cd "$(dirname "$0")/.." && pwd)
root=$(mktemp --directory)
trap 'umount --recursive --lazy "$root" && rm -rf --one-file-system "$root"' EXIT

step() { printf '\n== %s\n' "$*"; }
as_root() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"; }
user=(chroot --userspec=ada:ada "$root" env -i --chdir=/home/ada HOME=/home/ada PATH=/usr/bin LANG=C.UTF-8
    DISPLAY="$DISPLAY" XAUTHORITY=/home/ada/.Xauthority)
apt() { as_root apt-get -qq --yes --no-install-recommends "$@" >/dev/null; }
files() { (cd "$root/home/ada" && find . -name '*.tonebench' -exec sha256sum {} + | sort); }
replies() {
    "${user[@]}" tonebench export --workspace mine.tonebench --to trials.jsonl --no-politeness 2>/dev/null &&
        grep -cE '"status": "(correct|incorrect|invalid)"' "$root/home/ada/trials.jsonl"
}

step "A fresh Debian 12"
chmod 755 "$root"
mount --bind "$root" "$root"
debootstrap --variant=minbase bookworm "$root" >/dev/null
mkdir -p "$root/tmp/.X11-unix" "$root/usr/local/share/ca-certificates"
mount --bind /tmp/.X11-unix "$root/tmp/.X11-unix"
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/dev/shm"
cp -r /usr/local/share/ca-certificates/. "$root/usr/local/share/ca-certificates" # those of a company's proxy, if any
as_root useradd --create-home ada
install -m 644 "$XAUTHORITY" "$root/home/ada/.Xauthority"
install -m 644 "$1" "$root/package.deb"

step "Install, with no Python"
apt update
apt install /package.deb
[[ -z $(find "$root/usr/bin" -name 'python*') ]]
"${user[@]}" tonebench --version

step "The self-test, which downloads the built-in model over HTTPS"
"${user[@]}" tonebench self-test

step "The example, in a workspace that is opened by name as a double-click does"
"${user[@]}" tonebench mine.tonebench &
window=$!
xdotool search --sync --name '^mine' windowfocus --sync sleep 2 key Tab Tab Tab Tab Tab Tab Tab space
for _ in {1..120}; do if [[ $(replies) == 96 ]]; then break; else sleep 5; fi; done
[[ $(replies) == 96 ]]
xdotool sleep 2 key ctrl+q
wait "$window"
"${user[@]}" tonebench analyze trials.jsonl

step "Upgrade, to the same program packed with a higher version"
before=$(files)
as_root sh -c 'dpkg-deb --raw-extract /package.deb /newer && sed -i "/^Version:/s/$/+1/" /newer/DEBIAN/control &&
    dpkg-deb -Znone --build /newer /newer.deb && rm -r /newer'
apt install /newer.deb
as_root dpkg-query --show tonebench | grep -F +1
[[ $(files) == "$before" && $(replies) == 96 ]]

step "A report, a spreadsheet, and the Lab on a small corpus"
"${user[@]}" tonebench export --workspace mine.tonebench --to report.pdf
[[ $(head -c 4 "$root/home/ada/report.pdf") == %PDF ]]
"${user[@]}" tonebench export --workspace mine.tonebench --to trials.xlsx
"${user[@]}" tonebench inspect trials.xlsx | grep '^96 rows'
install -m 644 "$checkout/tests/support/requests.csv" "$root/home/ada"
"${user[@]}" tonebench lab requests.csv --workspace mine.tonebench

step "The menu entry, the file type and the keychain"
apt install desktop-file-utils shared-mime-info libglib2.0-bin dbus gnome-keyring
as_root desktop-file-validate /usr/share/applications/tonebench.desktop
"${user[@]}" gio info --attributes=standard::content-type mine.tonebench | grep application/x-tonebench
"${user[@]}" gio mime application/x-tonebench | grep 'Default.*tonebench.desktop'
"${user[@]}" dbus-run-session sh -c \
    'echo word | gnome-keyring-daemon --unlock --components=secrets >/dev/null; tonebench self-test' 2>/dev/null |
    grep SecretService

step "Remove"
before=$(files)
apt purge tonebench
[[ ! -e $root/opt/tonebench && -z $(find "$root/usr" -iname '*tonebench*') && $(files) == "$before" ]]
echo "The program is gone, and the workspaces are as they were."
