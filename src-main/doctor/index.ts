// Trying what this machine can isolate, measure and compile.
export { examine } from './examine.ts';
export { checkLanguages } from './languages.ts';
