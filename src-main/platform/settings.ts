import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { readUserFile, writeWhole } from './files.ts';
import { homeFolder, writableHomeFolder } from './paths.ts';
import { decodeText } from './text.ts';

const formatVersion = 1;
const maxBytes = 4 * 1024 ** 2;
const fileSchema = z.looseObject({ version: z.number().default(formatVersion) });

export function settingsPath(): string {
  return join(homeFolder(), 'settings.json');
}

function readAll(): Record<string, unknown> {
  const path = settingsPath();
  const text = existsSync(path) ? decodeText(readUserFile(path, maxBytes)).trim() : '';
  let settings;
  try {
    settings = fileSchema.parse(JSON.parse(text || '{}'));
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'it must hold one JSON object' : messageOf(error);
    throw new UserError(`Cannot read the settings in ${path}: ${cause}. Mend the file, or delete it to start afresh.`);
  }
  if (settings.version > formatVersion) throw new UserError(`${path} is from a newer Tiltyard. Update this one.`);
  return settings;
}

export interface Setting<Value> {
  read(): Value;
  write(value: Value): void;
}

/** One key of settings.json, owned by the room that defines it. The schema supplies the default. */
export function defineSetting<Schema extends z.ZodType>(key: string, schema: Schema): Setting<z.output<Schema>> {
  return {
    read() {
      const parsed = schema.safeParse(readAll()[key]);
      if (parsed.success) return parsed.data;
      throw new UserError(`Mend "${key}" in ${settingsPath()}:\n${z.prettifyError(parsed.error)}`);
    },
    write(value) {
      writableHomeFolder();
      writeWhole(settingsPath(), `${JSON.stringify({ ...readAll(), [key]: value }, null, 2)}\n`, 0o600);
    },
  };
}
