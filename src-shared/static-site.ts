import type { Lobby, PublicBoard } from './contract/site-types.ts';
import type { Statement } from './statement.ts';

/** What an exported site's page holds. Reports and replays lie beside it, as pieces. */
export interface StaticSite {
  lobby: Lobby;
  board: PublicBoard;
  frozen: boolean;
  /** By problem. */
  statements: Record<string, Statement>;
}

export const staticPiecePath = (name: string): string => `replays/${name}.js`;

/** A page that is opened from the disk may fetch nothing, but may run a script. So a piece leaves its value on its tag. */
export const staticPieceScript = (value: unknown): string =>
  `document.currentScript.piece = ${JSON.stringify(value)};\n`;
