/** The rooms of src-main, from the doors down. A room may import only the rooms on the floors below its own. */
const floors = [
  ['desktop', 'cli'],
  ['api'],
  ['site', 'clics', 'replays'],
  ['contest', 'compare', 'verify', 'doctor'],
  ['executor', 'store'],
  ['problems'],
  ['judge'],
  ['platform'],
];

const oneWay = floors.flatMap((floor, level) =>
  floor.flatMap((room) => {
    const barred = floors.slice(0, level + 1).flatMap((rooms) => rooms.filter((other) => other !== room));
    const to = { path: `^src-main/(${barred.join('|')})/` };
    return { name: `${room}-imports-downward`, severity: 'error', from: { path: `^src-main/${room}/` }, to };
  }),
);

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...oneWay,
    // A room's index.ts is its face.
    forbid(
      'rooms-show-only-their-faces',
      { path: '^src-main/([^/]+)/' },
      { path: '^src-main/[^/]+/', pathNot: ['^src-main/$1/', '^src-main/[^/]+/index\\.ts$'] },
    ),
    forbid('every-room-has-a-floor', { path: '^src-main/', pathNot: `^src-main/(${floors.flat().join('|')})/` }, {}),
    forbid(
      'encodings-stay-in-one-module',
      { pathNot: '^src-main/platform/text\\.ts$' },
      { path: 'node_modules/(iconv-lite|jschardet|@exodus/bytes)/' },
    ),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('shared-imports-neither-side', { path: '^src-shared/' }, { path: '^(src-main|src-renderer|solvers)/' }),
    forbid('no-io-outside-main', { path: '^(src-shared|src-renderer)/' }, { dependencyTypes: ['core'] }),
    forbid('renderer-never-imports-main', { path: '^src-renderer/' }, { path: '^(src-main|solvers)/' }),
    forbid('main-never-imports-renderer', { path: '^src-main/' }, { path: '^(src-renderer|solvers)/' }),
    forbid('solvers-are-contestants', { path: '^solvers/' }, { path: '^(src-|node_modules/)' }),
    forbid('sql-stays-in-store', { pathNot: '^src-main/store/' }, { path: '^(node:)?sqlite$' }),
    forbid('electron-stays-in-desktop', { pathNot: '^src-main/desktop/' }, { path: 'node_modules/electron/' }),
  ],
  options: {
    // Types are held to the same rules.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$|/testing/|/fixtures/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
