// The one place where users' bytes become text. The libraries decide what the bytes are in; nothing here does.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../src-shared/errors.ts';
import { isGarbled } from '../../src-shared/text.ts';

/** For a format that defines its encoding: what its byte order mark says, and without one `unmarked`. */
export function decodeText(bytes: Uint8Array, unmarked = 'utf-8'): string {
  return legacyHookDecode(bytes, unmarked);
}

/** What the detector may choose from. Left to all that it knows, it reads short lists of names as rare code pages. */
const candidates = {
  /** As editors and spreadsheets save. The ISO pages share the letters of Windows' Baltic and Turkish, and are told apart better. */
  file: [
    'ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256',
    'cp874 cp932 gb18030 cp949 big5hkscs iso8859-4 iso8859-9 iso8859-13 mac-roman cp850',
  ].join(' '),
  /** Windows writes a zip's names in its console's code page. */
  zipNames: 'ascii utf-8 cp850 cp852 cp857 cp866 cp737 cp775 cp862 cp720 cp874 cp932 gb18030 cp949 big5hkscs',
};

export interface Encoding {
  name: string;
  /** Neither the bytes nor the user said so: name it to the user, and let them choose another. */
  guessed: boolean;
  decode(bytes: Uint8Array): string;
}

/** For bytes that do not say what they are in: the encoding that the user chose, or else the detector's. */
export async function encodingOf(
  bytes: Uint8Array,
  chosen?: string,
  kind: keyof typeof candidates = 'file',
): Promise<Encoding> {
  // Both are slow to load, and most commands need neither.
  const [{ default: iconv }, { chardet }] = await Promise.all([import('iconv-lite'), import('jschardet')]);
  const options = { includeEncodings: candidates[kind].split(' '), maxBytes: bytes.length + 1 };
  const name =
    chosen ??
    chardet
      .detect(bytes, options)
      .encoding?.toLowerCase()
      .replace(/^(ascii|utf-8-sig)$/, 'utf-8') ??
    'utf-8';
  if (!iconv.encodingExists(name))
    throw new UserError(`There is no encoding called "${name}". Give one such as utf-8 or windows-1250.`);
  return {
    name,
    guessed: chosen === undefined && (!name.startsWith('utf-') || isGarbled(iconv.decode(bytes, name))),
    decode: (some) => iconv.decode(some, name),
  };
}
