// The published method for this game is the simple one.
import './simple.ts';
