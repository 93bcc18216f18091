import type { PadInput } from '@tickwright/client';
import type { ReactNode } from 'react';
import { activeDevice } from '../controls/active-device.ts';
import { columnOfPad } from '../controls/devices.ts';
import { padInputName, useKeyName } from '../controls/labels.ts';
import { isBound } from '../controls/layout.ts';
import { usePreferences } from '../settings/preferences.ts';
import { useValue } from '../store.ts';
import { Icon, type IconName } from '../ui/icon.tsx';
import type { TrainingMatch, TrainingState } from './training-match.ts';
import { DUMMY_MODES, TapeFiles, toggleTape } from './training-options.tsx';

/** Something done often enough in training to have a button and a key of its own. */
interface Tool {
  code: string;
  pad?: PadInput;
  /** Whether holding its key does it again and again. */
  repeats?: boolean;
  use(training: TrainingMatch): void;
  /** One without an icon is left to the menu on a small screen. */
  face(state: TrainingState): { label: string; icon?: IconName; isOn?: boolean };
}

export const TOOLS: readonly Tool[] = [
  {
    code: 'KeyP',
    pad: 'l2',
    use: (training) => training.togglePause(),
    face: ({ isPaused }) => ({ label: 'Pause', icon: 'pause', isOn: isPaused }),
  },
  {
    code: 'Period',
    pad: 'r2',
    repeats: true,
    use: (training) => training.step(),
    face: () => ({ label: 'Step', icon: 'on' }),
  },
  {
    code: 'KeyR',
    pad: 'select',
    use: (training) => training.reset(),
    face: () => ({ label: 'Reset', icon: 'reset' }),
  },
  {
    code: 'Digit1',
    use: (training) => training.toggleBoxes(),
    face: ({ showsBoxes }) => ({ label: 'Boxes', isOn: showsBoxes }),
  },
  {
    code: 'Digit2',
    use(training) {
      const next = DUMMY_MODES.indexOf(training.state.value.dummyMode) + 1;
      training.setDummyMode(DUMMY_MODES[next] ?? DUMMY_MODES[0]);
    },
    face: ({ dummyMode, tapeState }) => ({
      label: `Dummy: ${tapeState === 'stopped' ? dummyMode : 'tape'}`,
    }),
  },
  {
    code: 'Digit3',
    pad: 'l3',
    use: (training) => toggleTape(training, 'recording'),
    face: ({ tapeState }) => ({ label: 'Record', icon: 'record', isOn: tapeState === 'recording' }),
  },
  {
    code: 'Digit4',
    pad: 'r3',
    use: (training) => toggleTape(training, 'playing'),
    face: ({ tapeState }) => ({ label: 'Play tape', icon: 'play', isOn: tapeState === 'playing' }),
  },
];

export function Toolbar({ training }: { training: TrainingMatch }): ReactNode {
  const state = useValue(training.state);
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
            onClick={() => tool.use(training)}
          >
            {icon && <Icon name={icon} />}
            <span>{label}</span>
            {shortcut !== undefined && <kbd>{shortcut}</kbd>}
          </button>
        );
      })}
      <TapeFiles training={training} />
    </section>
  );
}

/** What works a tool on the device in hand, unless the player has bound that to the game. */
function useShortcutName(): (tool: Tool) => string | undefined {
  const { keys, pads } = usePreferences();
  const held = useValue(activeDevice);
  const keyName = useKeyName();
  return ({ code, pad }) => {
    if (held === 'touch') return undefined;
    if (held === 'keyboard') return isBound(keys, code) ? undefined : keyName(code);
    return pad === undefined || isBound(pads, pad, columnOfPad(held))
      ? undefined
      : padInputName(pad);
  };
}
