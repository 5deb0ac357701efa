export { examine } from './examine.ts';
export { checkLanguages } from './languages.ts';
