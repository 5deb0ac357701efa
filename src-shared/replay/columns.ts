/*
 * A dialogue as columns that compress well. Most lines are a few fixed characters around some numbers, such as
 * "? 12 7 93". Each distinct pattern, a shape, gets an id, and each of its numbers a column of its own. A line with no
 * shape is kept as text. Either way the line comes back byte for byte.
 */
import { ByteReader, ByteWriter } from './bytes.ts';
import { NumberReader, NumberWriter } from './numbers.ts';
import { Entry, maxDialogueBytes, maxEntries, type Dialogue } from './replay.ts';

/** A shape is up to seven symbols of seven bits, held in one number. These two symbols stand for numbers. */
const numberSymbol = 1;
const numberAndSpaceSymbol = 2;
const maxSymbols = 7;
const shapeless = 0;
const maxShapes = 255;
const space = 32;
const zero = 48;
const nine = 57;

interface Shape {
  id: number;
  symbols: number[];
  columns: NumberWriter[];
}

const isNumber = (symbol: number): boolean => symbol <= numberAndSpaceSymbol;

/** Returns the line's shape as a key, with its numbers left in `numbers`, or 0 if it has none. */
function shapeKey(text: Uint8Array, start: number, end: number, numbers: Int32Array): number {
  let key = 0;
  let found = 0;
  for (let at = start, symbols = 0; at < end; symbols++) {
    let symbol = text[at++];
    if (symbols === maxSymbols || symbol <= numberAndSpaceSymbol || symbol > 127) return 0;
    if (symbol >= zero && symbol <= nine) {
      // A leading zero, or a tenth digit, begins another number.
      let value = symbol - zero;
      while (value > 0 && value < 1e8 && at < end && text[at] >= zero && text[at] <= nine) {
        value = value * 10 + text[at++] - zero;
      }
      numbers[found++] = value;
      symbol = at < end && text[at] === space ? numberAndSpaceSymbol : numberSymbol;
      if (symbol === numberAndSpaceSymbol) at++;
    }
    key = key * 128 + symbol;
  }
  return key;
}

function newShape(id: number, key: number): Shape {
  const symbols: number[] = [];
  for (let rest = key; rest > 0; rest = Math.floor(rest / 128)) symbols.unshift(rest % 128);
  return { id, symbols, columns: symbols.filter(isNumber).map(() => new NumberWriter()) };
}

/** `patterned` gets the columns that repeat themselves, and `noisy` the numbers, which seldom do. */
export function writeColumns(dialogue: Dialogue, patterned: ByteWriter, noisy: ByteWriter): void {
  const { count, kinds, agents, offsets, text } = dialogue;
  const shapes = new Map<number, Shape>();
  const ids = new Uint8Array(count);
  const plain = new ByteWriter();
  const ticks = new NumberWriter();
  const numbers = new Int32Array(maxSymbols);
  // Lines of one kind mostly keep their shape, which saves the look-up.
  const lastKeys = new Float64Array(256);
  const lastShapes: (Shape | undefined)[] = Object.values(Entry).map(() => undefined);

  for (let index = 0; index < count; index++) {
    const agent = agents[index];
    ticks.add(dialogue.ticks[index], agent);
    const kind = kinds[index];
    const key = shapeKey(text, offsets[index], offsets[index + 1], numbers);
    if (key !== lastKeys[kind]) {
      if (key > 0 && shapes.size < maxShapes && !shapes.has(key)) shapes.set(key, newShape(shapes.size + 1, key));
      lastKeys[kind] = key;
      lastShapes[kind] = shapes.get(key);
    }
    const shape = lastShapes[kind];
    if (shape) {
      ids[index] = shape.id;
      for (let slot = 0; slot < shape.columns.length; slot++) shape.columns[slot].add(numbers[slot], agent);
    } else {
      plain.block(text.subarray(offsets[index], offsets[index + 1]));
    }
  }

  patterned.varint(count);
  patterned.varint(text.length);
  for (const column of [kinds, agents, ids]) patterned.column(column);
  patterned.block(plain.written());
  patterned.varint(shapes.size);
  ticks.writeTo(noisy);
  for (const { symbols, columns } of shapes.values()) {
    patterned.block(Uint8Array.from(symbols));
    for (const column of columns) column.writeTo(noisy);
  }
}

function writeDecimal(text: Uint8Array, at: number, value: number): number {
  let end = at + 1;
  for (let power = 10; power <= value; power *= 10) end++;
  for (let digit = end - 1; digit >= at; digit--, value = Math.floor(value / 10)) text[digit] = zero + (value % 10);
  return end;
}

/** Throws if the columns do not fit together. */
export function readColumns(patterned: ByteReader, noisy: ByteReader): Dialogue {
  const [count, textBytes] = [patterned.varint(), patterned.varint()];
  if (count > maxEntries || textBytes > maxDialogueBytes) throw new RangeError('the dialogue is too long');
  const [kinds, agents, ids] = [patterned.column().slice(), patterned.column().slice(), patterned.column()];
  if ([kinds, agents, ids].some(({ length }) => length !== count)) throw new RangeError('the columns differ in length');
  const plain = new ByteReader(patterned.block());
  const tickColumn = new NumberReader(noisy);
  const shapes = Array.from({ length: Math.min(maxShapes, patterned.varint()) }, () => {
    const symbols = patterned.block();
    if (symbols.length > maxSymbols) throw new RangeError('a shape is too long');
    return { symbols, columns: Array.from(symbols.filter(isNumber), () => new NumberReader(noisy)) };
  });

  const [ticks, offsets, text] = [new Uint32Array(count), new Uint32Array(count + 1), new Uint8Array(textBytes)];
  let at = 0;
  for (let index = 0; index < count; index++) {
    ticks[index] = tickColumn.next(agents[index]);
    if (ids[index] === shapeless) {
      const line = plain.block();
      text.set(line, at);
      at += line.length;
    } else {
      const { symbols, columns } = shapes[ids[index] - 1];
      for (let position = 0, slot = 0; position < symbols.length; position++) {
        const symbol = symbols[position];
        if (isNumber(symbol)) at = writeDecimal(text, at, columns[slot++].next(agents[index]));
        if (symbol !== numberSymbol) text[at++] = symbol === numberAndSpaceSymbol ? space : symbol;
      }
    }
    offsets[index + 1] = at;
  }
  if (at !== textBytes) throw new RangeError('the text has another length than stated');
  return { count, kinds, agents, ticks, offsets, text };
}
