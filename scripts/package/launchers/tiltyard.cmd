@echo off
rem The command line, on the Node inside Electron. Add this folder to PATH.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Tiltyard.exe" --disable-warning=ExperimentalWarning "%~dp0..\resources\app\out\main\cli.js" %*
