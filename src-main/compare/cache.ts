import { z } from 'zod';
import { UserError } from '../../src-shared/errors.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import { defineSetting, type PackedReplay, packReplay } from '../platform/index.ts';
import { RunCache } from '../store/index.ts';

export const cacheLimitMb = defineSetting('compareCacheMb', z.number().positive().default(512));

export function openCache(): RunCache {
  return new RunCache(cacheLimitMb.read() * 1024 * 1024);
}

/** A cached run's replay. The run may have been played under another name than the program has now. */
export function cachedReplay(key: string, program?: string): PackedReplay {
  using cache = openCache();
  const bytes = cache.replay(key);
  if (!bytes) throw new UserError('This run has no replay: it never started, or has left the cache. Compare again.');
  const { header, dialogue } = decodeReplay(bytes, 'The cached replay');
  return {
    name: 'The cached replay',
    bytes: packReplay({ header: { ...header, program: program ?? header.program }, dialogue }),
  };
}

export function cacheUsage(): ReturnType<RunCache['usage']> & { limitMb: number } {
  using cache = openCache();
  return { ...cache.usage(), limitMb: cacheLimitMb.read() };
}

export function setCacheLimit(limitMb: number): void {
  cacheLimitMb.write(limitMb);
  using cache = openCache();
  cache.trim();
}

export function clearCache(): void {
  using cache = openCache();
  cache.trim(0);
}
