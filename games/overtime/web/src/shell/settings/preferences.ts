import type { PadInput } from '@tickwright/client';
import { useSyncExternalStore } from 'react';
import type { Button } from '../../generated/overtime.ts';
import { ATTACKS } from '../controls/buttons.ts';
import { KEYS, type Layout, PADS, readLayout, SHARED_KEYS } from '../controls/layout.ts';
import { Store, useValue } from '../store.ts';
import { type Fields, fieldsOf, oneOf, StoredRecord } from '../stored.ts';

export const TOUCH_SHOWN = ['auto', 'always', 'never'] as const;
export const TOUCH_SIDES = ['left', 'right'] as const;
export const TOUCH_SIZES = ['small', 'medium', 'large'] as const;
export const DEAD_ZONE = { min: 0.05, max: 0.8 } as const;

export interface TouchSettings {
  /** `auto` is while the screen was touched more lately than a key or a gamepad. */
  shown: (typeof TOUCH_SHOWN)[number];
  stick: (typeof TOUCH_SIDES)[number];
  size: (typeof TOUCH_SIZES)[number];
  /** The attack in each place. */
  order: readonly Button[];
}

/** What this browser's player has set up. */
export interface Preferences {
  /** How loud the sounds are, from 0 to 1. */
  volume: number;
  /** Reduces motion even where the system does not ask for that. */
  isCalm: boolean;
  keys: Layout<string>;
  sharedKeys: Layout<string>;
  pads: Layout<PadInput>;
  deadZone: number;
  touch: TouchSettings;
}

/** Each part that is missing or damaged takes its default, and the others are kept. */
export function readPreferences(fields: Fields): Preferences {
  const { shown, stick, size, order } = fieldsOf(fields.touch);
  return {
    volume: within(fields.volume, { min: 0, max: 1 }) ?? 0.7,
    isCalm: fields.isCalm === true,
    keys: readLayout(KEYS, fields.keys),
    sharedKeys: readLayout(SHARED_KEYS, fields.sharedKeys),
    pads: readLayout(PADS, fields.pads),
    deadZone: within(fields.deadZone, DEAD_ZONE) ?? 0.3,
    touch: {
      shown: oneOf(TOUCH_SHOWN, shown) ?? 'auto',
      stick: oneOf(TOUCH_SIDES, stick) ?? 'left',
      size: oneOf(TOUCH_SIZES, size) ?? 'medium',
      order: isEveryAttackOnce(order) ? order : ATTACKS,
    },
  };
}

export const storedPreferences: StoredRecord = new StoredRecord('overtime.settings', 1);
export const preferences: Store<Preferences> = new Store(readPreferences(storedPreferences.read()));

export function usePreferences(): Preferences {
  return useValue(preferences);
}

export function changePreferences(change: Partial<Preferences>): void {
  storedPreferences.write(change);
  preferences.set({ ...preferences.value, ...change });
}

/** Takes up what other tabs change. Returns the function that stops it. */
export function followOtherTabs(): () => void {
  function reread({ key }: StorageEvent): void {
    if (key === storedPreferences.key) preferences.set(readPreferences(storedPreferences.read()));
  }
  window.addEventListener('storage', reread);
  return () => window.removeEventListener('storage', reread);
}

const LESS_MOTION = '(prefers-reduced-motion: reduce)';

export function useSystemReducesMotion(): boolean {
  return useSyncExternalStore(watchMotion, () => matchMedia(LESS_MOTION).matches);
}

export function useReducedMotion(): boolean {
  const { isCalm } = usePreferences();
  return useSystemReducesMotion() || isCalm;
}

function watchMotion(listener: () => void): () => void {
  const query = matchMedia(LESS_MOTION);
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

function within(value: unknown, { min, max }: { min: number; max: number }): number | undefined {
  return typeof value === 'number' && value >= min && value <= max ? value : undefined;
}

function isEveryAttackOnce(order: unknown): order is Button[] {
  const isSameLength = Array.isArray(order) && order.length === ATTACKS.length;
  return isSameLength && ATTACKS.every((attack) => order.includes(attack));
}
