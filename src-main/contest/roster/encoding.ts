import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { UserError } from '../../../src-shared/errors.ts';
import { utf16Order } from '../../../src-shared/text.ts';

export interface Decoded {
  text: string;
  encoding: string;
  /** The file does not say what it is in. */
  guessed: boolean;
}

const western = ['äöüß', 'àâæçéèêëîïôœùûüÿ', 'áéíóúñüï', 'áâãàçéêíóôõú', 'àèéìòù', 'åäöé', 'æøåé', 'áéíóúýðæö'];
const central = ['ąćęłńóśźż', 'áčďéěíňóřšťúůýž', 'áäčďéíĺľňóôŕšťúýž', 'áéíóöőúüű', 'čćđšž', 'ăâîşţ', 'äöüß'];

/**
 * The code pages of Latin scripts, commonest first, with the letters of each language that is written in them.
 * Statistics of running text say little about a list of names, but a name's letters do come from one alphabet.
 */
const latinPages: [encoding: string, alphabets: string[]][] = [
  ['windows-1252', [...western, 'šž']],
  ['windows-1250', central],
  ['windows-1254', ['çğı\u0307öşüâ']],
  ['windows-1257', ['ąčęėįšųūž', 'āčēģīķļņšūž', 'äöõüšž']],
  ['macintosh', western],
  ['cp850', western],
];

/** For other scripts, commonest first: what the detector calls it, and what Windows writes. */
const otherPages: Record<string, string> = {
  'windows-1251': 'windows-1251',
  GB18030: 'gb18030',
  'ISO-8859-7': 'windows-1253',
  'windows-1253': 'windows-1253',
  'ISO-8859-8': 'windows-1255',
  'windows-1255': 'windows-1255',
  'windows-1256': 'windows-1256',
  Shift_JIS: 'shift_jis',
  Big5: 'big5',
  'EUC-KR': 'euc-kr',
};

/** Punctuation that may stand between names, and the apostrophe in one. */
const punctuation = /(?<!\p{L})[“„«–—€]|[”»–—€](?!\p{L})|\u00a0|(?<=\p{Lu})’/gu;

/** Higher is better: few words that fit no alphabet, and then many that share one. */
function fit(text: string, alphabets: string[]): number {
  const words = (text.replace(punctuation, ' ').match(/[a-zA-Z\P{ASCII}]+/gu) ?? []).filter((word) =>
    /\P{ASCII}/u.test(word),
  );
  const isIn = (word: string, letters: string): boolean =>
    !/\p{Ll}[^\P{Lu}A-Z]/u.test(word) && [...word.toLowerCase()].every((c) => c < '\x80' || letters.includes(c));
  const misfits = words.filter((word) => !alphabets.some((letters) => isIn(word, letters))).length;
  const shared = Math.max(...alphabets.map((letters) => words.filter((word) => isIn(word, letters)).length));
  // Names from several countries are common, and three words can share an alphabet by chance.
  return -misfits + (words.length > 3 && shared === words.length ? 0.5 : 0);
}

/** The detector's choice among the code pages that turn the words into letters, or else the first of those. */
function guessOtherScript(raw: string): string {
  const words = Buffer.from(` ${raw.match(/[\x80-\xff][^\0-\x3f]*/g)?.join(' ')} `, 'latin1');
  const oddities = (encoding: string): number =>
    iconv
      .decode(words, encoding)
      .replace(punctuation, '')
      .match(/[^\p{L}\p{M}\p{ASCII}\s・·№]|\p{Ll}\p{Lu}/gu)?.length ?? 0;
  const detected = analyse(words).flatMap(({ name, confidence }) => (confidence > 10 && otherPages[name]) || []);
  return [...new Set([...detected, ...Object.values(otherPages)])].sort((a, b) => oddities(a) - oddities(b))[0];
}

function guessCodePage(bytes: Buffer): string {
  const sample = bytes.subarray(0, 65_536);
  const raw = sample.toString('latin1');
  const count = (pattern: RegExp): number => raw.match(pattern)?.join('').length ?? 0;
  // In a Latin script, letters outside ASCII stand alone or in pairs. Katakana alternates with ASCII's bytes.
  if (2 * count(/[\x80-\xff]{3,}|(\x83.){2,}/g) > count(/[\x80-\xff]/g)) return guessOtherScript(raw);
  const fits = latinPages.map(([encoding, alphabets]) => fit(iconv.decode(sample, encoding), alphabets));
  return latinPages[fits.indexOf(Math.max(...fits))][0];
}

/** A text file as spreadsheets and editors save it: UTF-8, UTF-16, or a code page. */
export function decodeTable(bytes: Buffer, chosen?: string): Decoded {
  if (chosen !== undefined) {
    if (iconv.encodingExists(chosen)) return { text: iconv.decode(bytes, chosen), encoding: chosen, guessed: false };
    throw new UserError(`There is no encoding called "${chosen}". Give one such as utf-8 or windows-1250.`);
  }
  const marked = bytes.subarray(0, 4).equals(Buffer.from([0xff, 0xfe, 0, 0])) ? 'utf-32le' : utf16Order(bytes);
  if (marked) return decodeTable(bytes, marked);
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), encoding: 'utf-8', guessed: false };
  } catch {
    return { ...decodeTable(bytes, guessCodePage(bytes)), guessed: true };
  }
}
