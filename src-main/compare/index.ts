export { cachedReplay, cacheLimitMb, openCache } from './cache.ts';
export { compare } from './compare.ts';
export { exporters } from './export.ts';
