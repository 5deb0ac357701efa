#!/bin/sh
# Adds this folder's Tiltyard to your own desktop and PATH, with no root. Run it again if you move the folder.
set -eu
here=$(readlink -f "$0")
here=${here%/*}
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$HOME/.local/bin" "$share"
ln -sf "$here/tiltyard" "$HOME/.local/bin/tiltyard"
cp -R "$here/share/." "$share"
# A desktop may not have ~/.local/bin on its PATH until the next sign-in.
sed -i 's|^Exec=.*|Exec=sh -c "exec ~/.local/bin/tiltyard open \\\\"\\\\$@\\\\"" sh %F|' "$share/applications/tiltyard.desktop"
update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
echo "Tiltyard is in your menu, and in ~/.local/bin."
