#!/bin/sh
# The command line, on the Node inside Electron. With no command, it opens the window.
here=$(command -p readlink -f "$0")
here=${here%/*}
export ELECTRON_RUN_AS_NODE=1
exec "$here/tiltyard-window" --disable-warning=ExperimentalWarning "$here/resources/app/out/main/cli.js" "$@"
