// A process that starts a script under the judge and waits to be killed: `host.ts RUNNER SCRIPT FOLDER`.
import { runCommand } from './zoo.ts';

const [runner, script, folder] = process.argv.slice(2);
await runCommand({
  argv: ['/bin/sh', '-c', script],
  cwd: folder,
  writable: [folder],
  mayStartProcesses: true,
  limits: { cpuMs: 30_000, memoryMb: 128 },
  portable: runner === 'portable',
});
