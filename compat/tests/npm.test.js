import { join } from 'node:path';
import { npmFacts } from '../surfaces/npm.js';
import { testSurface, withFolder } from './support.js';

// With the smallest library that has promises, as the checker is slow to read the browser's.
const source = `/// <reference no-default-lib="true"/>
/// <reference lib="es5"/>
interface PrivateName { delay: number }
export interface Options { id: string; feed?: 'inputs' | 'snapshots'; lag?: PrivateName }
export interface Match { readonly seat: number; leave(): void }
export declare function connect(options: Options): Promise<Match>;
export declare function overlay(match: Match): void;
export class Api {
  #token = '';
  rooms(limit: number): string[] { return [this.#token]; }
}
`;

function listFacts(text, released) {
  return withFolder({ 'index.ts': text }, (folder) => {
    return npmFacts({ client: join(folder, 'index.ts') }, released);
  });
}

testSurface({
  source,
  listFacts,
  additions: [
    ['a renamed private type', 'PrivateName', 'Lag'],
    ['a newly exported type', 'interface Lag', 'export interface Lag'],
    ['an optional option', 'id: string;', 'id: string | number; team?: number;'],
    ['another choice', `'snapshots'`, `'snapshots' | 'views'`],
    ['a method of what the package makes', 'leave(): void', 'leave(): void; chat(): void'],
    ['an optional argument', 'limit: number', 'count: number, after?: string'],
    ['a renamed private field', '#token', '#secret'],
  ],
  breaks: [
    ['a removed export', 'export declare function overlay', 'declare function overlay', 'overlay'],
    ['a removed method', '; leave(): void', '', 'Match.leave'],
    ['a new required option', 'id: string;', 'id: string; team: number;', 'has gained team'],
    ['a new required argument', 'limit: number', 'limit: number, after: string', 'has gained 1'],
    ['a lost choice', ` | 'snapshots'`, '', 'may be "snapshots"'],
    ['a changed private type', 'delay: number', 'delay: string', 'lag.delay takes number'],
    ['a value that may be null', 'seat: number', 'seat: number | null', 'has gained null'],
    ['a changed result', 'Promise<Match>', 'Promise<string>', 'connect()<0>'],
  ],
});
