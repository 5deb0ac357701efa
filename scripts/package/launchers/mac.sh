#!/bin/sh
# The command line, on the Node inside Electron. Link to it from a folder on PATH.
here=$(command -p readlink -f "$0")
contents=${here%/Resources/bin/*}
export ELECTRON_RUN_AS_NODE=1
exec "$contents/MacOS/Tiltyard" --disable-warning=ExperimentalWarning "$contents/Resources/app/out/main/cli.js" "$@"
