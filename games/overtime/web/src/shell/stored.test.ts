import { afterEach, expect, test, vi } from 'vitest';
import type { Tables } from '../generated/overtime.ts';
import picks from './select/golden/picks-1.json';
import { recallPicks } from './select/picks.ts';
import settings from './settings/golden/settings-1.json';
import { readPreferences, storedPreferences } from './settings/preferences.ts';

const DEFAULTS = readPreferences({});
const TABLES = {
  fighters: [{ id: 'intern' }, { id: 'auditor' }, { id: 'boss' }],
  stages: [{ id: 'openPlan' }, { id: 'boardroom' }],
  botLevels: ['a', 'b', 'c'],
} as Tables;

/** Storage that holds this under every key. */
function storing(stored: unknown): { text: string } {
  const storage = {
    text: typeof stored === 'string' ? stored : JSON.stringify(stored),
    getItem: () => storage.text,
    setItem: (_: string, text: string) => Object.assign(storage, { text }),
  };
  vi.stubGlobal('localStorage', storage);
  return storage;
}

function recalled(stored: unknown): unknown {
  storing(stored);
  return readPreferences(storedPreferences.read());
}

afterEach(() => vi.unstubAllGlobals());

test('version 1 of the settings and of the picks reads back whole', () => {
  expect({ version: 1, ...(recalled(settings) as object) }).toEqual(settings);
  storing(picks);
  expect({ version: 1, ...recallPicks(TABLES) }).toEqual(picks);
});

test.each(['', '{"version":1,', 'null', '[]', '7', { ...settings, version: 2 }, { volume: 0 }])(
  'settings stored as %j are the defaults',
  (stored) => expect(recalled(stored)).toEqual(DEFAULTS),
);

test.each([
  ['volume', 7],
  ['deadZone', '0.5'],
  ['keys', { ...settings.keys, light: ['KeyK'] }],
  ['keys', { ...settings.keys, light: ['Escape', 'KeyZ'] }],
  ['sharedKeys', { ...settings.sharedKeys, grab: ['KeyR', 'KeyA'] }],
  ['pads', { ...settings.pads, grab: ['kick', 'south'] }],
  ['touch', { shown: 1, order: ['light', 'light', 'special', 'finisher', 'grab'] }],
] as const)('a damaged %s takes its default, and the rest is kept', (part, value) => {
  const { version: _, ...kept } = settings;
  expect(recalled({ ...settings, [part]: value })).toEqual({ ...kept, [part]: DEFAULTS[part] });
});

test('a change keeps the fields that this release does not know', () => {
  const storage = storing({ version: 1, later: true });
  storedPreferences.write({ volume: 0 });
  expect(JSON.parse(storage.text)).toEqual({ version: 1, later: true, volume: 0 });
});

test('a pick that the rules do not have takes its default', () => {
  storing({ ...picks, fighter: 'temp', level: 3 });
  expect(recallPicks(TABLES)).toMatchObject({ fighter: 'intern', level: 0, stage: 'boardroom' });
});
