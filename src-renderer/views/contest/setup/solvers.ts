export const paceSetters = [
  { name: 'ref:simple', hint: 'The shortest program that wins.' },
  { name: 'ref:baseline', hint: 'The known good method.' },
  { name: 'ref:best', hint: 'The strongest that we have.' },
];
