import type { PadInput } from '@tickwright/client';
import type { ReactNode } from 'react';
import { columnOfPad } from '../controls/devices.ts';
import { inHand } from '../controls/in-hand.ts';
import { padInputName, useKeyName } from '../controls/labels.ts';
import { isBound } from '../controls/layout.ts';
import { usePreferences } from '../settings/preferences.ts';
import { useValue } from '../store.ts';
import { Icon, type IconName } from '../ui/icon.tsx';
import type { Drill, DrillState } from './drill.ts';
import { HABITS, TapeFiles, toggleDeck } from './drill-options.tsx';

/** Something done often enough in training to have a button and a key of its own. */
interface Tool {
  code: string;
  pad?: PadInput;
  /** Whether holding its key does it again and again. */
  repeats?: boolean;
  use(drill: Drill): void;
  /** One without an icon is left to the menu on a small screen. */
  face(state: DrillState): { label: string; icon?: IconName; isOn?: boolean };
}

export const TOOLS: readonly Tool[] = [
  {
    code: 'KeyP',
    pad: 'l2',
    use: (drill) => drill.togglePause(),
    face: ({ isPaused }) => ({ label: 'Pause', icon: 'pause', isOn: isPaused }),
  },
  {
    code: 'Period',
    pad: 'r2',
    repeats: true,
    use: (drill) => drill.step(),
    face: () => ({ label: 'Step', icon: 'on' }),
  },
  {
    code: 'KeyR',
    pad: 'select',
    use: (drill) => drill.reset(),
    face: () => ({ label: 'Reset', icon: 'reset' }),
  },
  {
    code: 'Digit1',
    use: (drill) => drill.toggleBoxes(),
    face: ({ showsBoxes }) => ({ label: 'Boxes', isOn: showsBoxes }),
  },
  {
    code: 'Digit2',
    use(drill) {
      const next = HABITS.indexOf(drill.state.value.habit) + 1;
      drill.setHabit(HABITS[next] ?? HABITS[0]);
    },
    face: ({ habit, deck }) => ({ label: `Dummy: ${deck === 'stopped' ? habit : 'tape'}` }),
  },
  {
    code: 'Digit3',
    pad: 'l3',
    use: (drill) => toggleDeck(drill, 'recording'),
    face: ({ deck }) => ({ label: 'Record', icon: 'record', isOn: deck === 'recording' }),
  },
  {
    code: 'Digit4',
    pad: 'r3',
    use: (drill) => toggleDeck(drill, 'playing'),
    face: ({ deck }) => ({ label: 'Play tape', icon: 'play', isOn: deck === 'playing' }),
  },
];

export function Toolbar({ drill }: { drill: Drill }): ReactNode {
  const state = useValue(drill.state);
  const shortcutOf = useShortcutName();
  return (
    <section className="toolbar" aria-label="Training tools">
      {TOOLS.map((tool) => {
        const { label, icon, isOn } = tool.face(state);
        const shortcut = shortcutOf(tool);
        return (
          <button
            key={tool.code}
            type="button"
            className={icon ? 'button small essential' : 'button small'}
            aria-label={label}
            aria-pressed={isOn}
            onClick={() => tool.use(drill)}
          >
            {icon && <Icon name={icon} />}
            <span>{label}</span>
            {shortcut !== undefined && <kbd>{shortcut}</kbd>}
          </button>
        );
      })}
      <TapeFiles drill={drill} />
    </section>
  );
}

/** What works a tool on the device in hand, unless the player has bound that to the game. */
function useShortcutName(): (tool: Tool) => string | undefined {
  const { keys, pads } = usePreferences();
  const [held, keyName] = [useValue(inHand), useKeyName()];
  return ({ code, pad }) => {
    if (held === 'touch') return undefined;
    if (held === 'keyboard') return isBound(keys, code) ? undefined : keyName(code);
    return pad === undefined || isBound(pads, pad, columnOfPad(held))
      ? undefined
      : padInputName(pad);
  };
}
