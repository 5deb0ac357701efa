/** The rooms of src-main, from the doors down. A room may import only the rooms on the floors below its own. */
const floors = [
  ['desktop', 'cli'],
  ['portal'],
  ['api'],
  ['clics'],
  ['contest', 'compare', 'verify', 'doctor'],
  ['queue', 'store'],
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
    forbid('no-cycles', {}, { circular: true }),
    forbid('shared-imports-neither-side', { path: '^src-shared/' }, { path: '^(src-main|src-renderer|solvers)/' }),
    forbid('no-io-outside-main', { path: '^(src-shared|src-renderer)/' }, { dependencyTypes: ['core'] }),
    forbid('renderer-never-imports-main', { path: '^src-renderer/' }, { path: '^(src-main|solvers)/' }),
    forbid('main-never-imports-renderer', { path: '^src-main/' }, { path: '^(src-renderer|solvers)/' }),
    forbid('solvers-are-contestants', { path: '^solvers/' }, { path: '^(src-|node_modules/)' }),
    forbid('sql-stays-in-store', { pathNot: '^src-main/store/' }, { path: '^(node:)?sqlite$' }),
    forbid('electron-stays-in-desktop', { pathNot: '^src-main/desktop/' }, { path: 'node_modules/electron/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$|/testing/|/fixtures/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
