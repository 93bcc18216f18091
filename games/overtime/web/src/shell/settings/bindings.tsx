import { capturePadInput, onPadPress } from '@tickwright/client';
import type { ReactNode } from 'react';
import { pluggedIn } from '../controls/active-device.ts';
import { padInputName, useKeyName } from '../controls/labels.ts';
import { KEYS, PADS, SHARED_KEYS } from '../controls/layout.ts';
import { useValue } from '../store.ts';
import { BindingTable } from './binding-table.tsx';
import { changePreferences, DEAD_ZONE, usePreferences } from './preferences.ts';
import { Slider } from './slider.tsx';

interface KeyBindingsProps {
  name: 'keys' | 'sharedKeys';
  headings: readonly [string, string];
}

export function KeyBindings({ name, headings }: KeyBindingsProps): ReactNode {
  return (
    <BindingTable
      scheme={name === 'keys' ? KEYS : SHARED_KEYS}
      layout={usePreferences()[name]}
      onChange={(layout) => changePreferences({ [name]: layout })}
      headings={headings}
      hint="Choose a key to change it."
      noun="key"
      nameOf={useKeyName()}
      capture={(_, signal) => captureKey(signal)}
    />
  );
}

export function PadBindings(): ReactNode {
  const { pads, deadZone } = usePreferences();
  const players = useValue(pluggedIn);
  return (
    <BindingTable
      scheme={PADS}
      layout={pads}
      onChange={(pads) => changePreferences({ pads })}
      headings={['Gamepad 1', 'Gamepad 2']}
      hint={
        players.length > 0
          ? 'Choose a button to change it. The left stick moves too.'
          : 'No gamepad yet: plug one in and press any of its buttons.'
      }
      noun="button"
      nameOf={padInputName}
      // A column whose gamepad is away can be set from another.
      capture={(player, signal) =>
        capturePadInput(players.includes(player) ? { player, signal } : { signal })
      }
    >
      <Slider
        label="Dead zone"
        {...DEAD_ZONE}
        value={deadZone}
        onChange={(deadZone) => changePreferences({ deadZone })}
      />
    </BindingTable>
  );
}

/** The next key pressed, which nothing else hears of. A gamepad's press gives up. */
function captureKey(signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    function press(event: KeyboardEvent): void {
      if (event.code === 'Tab' || event.code === 'Escape') return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) resolve(event.code);
    }
    window.addEventListener('keydown', press, { signal, capture: true });
    signal.addEventListener('abort', onPadPress(reject));
  });
}
