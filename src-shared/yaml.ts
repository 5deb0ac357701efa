import {
  type DocumentOptions,
  isScalar,
  type ParseOptions,
  parseDocument,
  type SchemaOptions,
  type ToJSOptions,
  visit,
} from 'yaml';

/** The library looks through the whole document for each. */
const maxAliases = 1000;

/**
 * Reads YAML in linear time, with every scalar as its text: 5:00:00 is no number, and 007 keeps its zeros. What it
 * throws has a message of one line.
 */
export function parseYaml(
  text: string,
  options: DocumentOptions & ParseOptions & SchemaOptions & ToJSOptions = {},
): unknown {
  // The library's own check of keys compares each with all before it.
  const document = parseDocument(text, { ...options, schema: 'failsafe', logLevel: 'error', uniqueKeys: false });
  if (document.errors.length > 0) throw new Error(document.errors[0].message.split('\n')[0].replace(/:$/, ''));
  let aliases = 0;
  visit(document, {
    Alias() {
      if (++aliases > maxAliases) throw new Error(`it has more than ${maxAliases} aliases, which is the limit`);
    },
    Map(_, { items }) {
      const keys = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        const line = (): number => text.slice(0, key.range?.[0]).split('\n').length;
        if (keys.has(key.value))
          throw new Error(`keys must be unique, and "${key.source}" stands again at line ${line()}`);
        keys.add(key.value);
      }
    },
  });
  return document.toJS(options);
}
