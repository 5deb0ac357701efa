/** What an executable was built for, in Node's names for systems and processors. */
export interface BinaryInfo {
  system: string;
  /** A universal macOS binary has several. */
  processors: string[];
  /** The dynamic loader that an ELF file asks for. */
  loader: string | null;
  /** Why it cannot be started anywhere. */
  defect: string | null;
}

const elfMachines: Record<number, string> = {
  3: 'ia32',
  21: 'ppc64',
  22: 's390x',
  40: 'arm',
  62: 'x64',
  183: 'arm64',
  243: 'riscv64',
};
const elfSystems: Record<number, string> = { 2: 'netbsd', 9: 'freebsd', 12: 'openbsd' };
const peMachines: Record<number, string> = { 0x14c: 'ia32', 0x8664: 'x64', 0xaa64: 'arm64' };
const machTypes: Record<number, string> = { 7: 'ia32', 0x1000007: 'x64', 0x100000c: 'arm64' };
const cutShort = 'is damaged or cut short. Copy it again, or build it again.';

function readElf(data: Buffer): BinaryInfo {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const [wide, little] = [data[4] === 2, data[5] !== 2];
  const half = (at: number): number => view.getUint16(at, little);
  const address = (at: number): number => (wide ? Number(view.getBigUint64(at, little)) : view.getUint32(at, little));
  const info: BinaryInfo = { system: elfSystems[data[7]] ?? 'linux', processors: [], loader: null, defect: null };
  try {
    info.processors = [elfMachines[half(18)] ?? 'another'];
    if (half(16) === 1) return { ...info, defect: 'is an object file. Link it: compile without -c.' };
    if (half(16) > 3) return { ...info, defect: 'is a core dump or the like, not a program.' };
    const [table, size, count] = wide ? [address(32), half(54), half(56)] : [address(28), half(42), half(44)];
    for (let at = table; at < table + size * count; at += size) {
      const [start, length] = wide ? [address(at + 8), address(at + 32)] : [address(at + 4), address(at + 16)];
      if (start + length > data.length) return { ...info, defect: cutShort };
      if (view.getUint32(at, little) === 3)
        info.loader = data.toString('latin1', start, start + Math.min(length, 256)).split('\0')[0];
    }
    if (count === 0) return { ...info, defect: cutShort };
    return address(24) === 0 ? { ...info, defect: 'is a shared library, not a program.' } : info;
  } catch {
    return { ...info, defect: cutShort };
  }
}

/** Reads an executable's header. Null if it is not one. */
export function inspectBinary(bytes: Uint8Array): BinaryInfo | null {
  const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number, order: 'LE' | 'BE'): number =>
    at + 4 <= data.length ? data[`readUInt32${order}`](at) : -1;
  const foreign = (system: string, processors: (string | undefined)[]): BinaryInfo => ({
    system,
    processors: processors.map((name) => name ?? 'another'),
    loader: null,
    defect: null,
  });
  const magic = word(0, 'BE');
  if (magic === 0x7f454c46) return readElf(data);
  if (magic === 0xcffaedfe || magic === 0xcefaedfe) return foreign('darwin', [machTypes[word(4, 'LE')]]);
  // A Java class starts the same way, and has its version, 45 or more, where this has its count.
  if (magic === 0xcafebabe && word(4, 'BE') < 45) {
    return foreign(
      'darwin',
      Array.from({ length: word(4, 'BE') }, (_, index) => machTypes[word(8 + 20 * index, 'BE')]),
    );
  }
  if (magic >>> 16 !== 0x4d5a || !data.subarray(0, 64).includes(0)) return null;
  return foreign('win32', [peMachines[word(word(0x3c, 'LE') + 4, 'LE') & 0xffff]]);
}

export interface Machine {
  platform: string;
  arch: string;
}

export function runsOn(
  { system, processors }: Pick<BinaryInfo, 'system' | 'processors'>,
  { platform, arch }: Machine,
): boolean {
  // Windows and macOS emulate their older processors.
  const emulated =
    platform === 'win32' ? ['ia32', ...(arch === 'arm64' ? ['x64'] : [])] : platform === 'darwin' ? ['x64'] : [];
  return system === platform && processors.some((processor) => processor === arch || emulated.includes(processor));
}

const systemNames: Record<string, string> = { linux: 'Linux', win32: 'Windows', darwin: 'macOS', freebsd: 'FreeBSD' };
const processorNames: Record<string, string> = {
  ia32: '32-bit x86',
  x64: 'x86-64',
  arm: '32-bit ARM',
  arm64: 'ARM64',
  another: 'another processor',
};

/** "Linux on x86-64". */
export function describeMachine({ platform, arch }: Machine): string {
  return `${systemNames[platform] ?? platform}${arch ? ` on ${processorNames[arch] ?? arch}` : ''}`;
}

/** Why this machine cannot start the executable, as the rest of a sentence that begins with its name. */
export function binaryFault(info: BinaryInfo, machine: Machine = process): string | null {
  if (runsOn(info, machine) || info.processors.length === 0) return info.defect;
  const built = describeMachine({ platform: info.system, arch: info.processors[0] });
  return `is built for ${built}, and the judge is ${describeMachine(machine)}. Give its source instead, or build it for the judge.`;
}

import { readStart } from '../../platform/index.ts';

/** The largest segment that a 64-bit ELF executable asks for as it is loaded, or 0 for any other file. */
export function staticBytes(path: string): number {
  const start = readStart(path, 4096);
  if (start.length < 64 || start.toString('latin1', 0, 6) !== '\x7fELF\x02\x01') return 0;
  const [tableAt, entryBytes, sizeAt] = [Number(start.readBigUInt64LE(32)), 56, 40];
  const entries = Array.from({ length: start.readUInt16LE(56) }, (_, index) => tableAt + index * entryBytes);
  const readable = entries.filter((at) => at + entryBytes <= start.length);
  return Math.max(0, ...readable.map((at) => Number(start.readBigUInt64LE(at + sizeAt))));
}
