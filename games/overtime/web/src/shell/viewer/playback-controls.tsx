import type { InputFrame, Playhead } from '@tickwright/client';
import { type ReactNode, useMemo } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import {
  ATTACK_SIGNS,
  BUTTON_NAMES,
  BUTTONS,
  type GameButton,
  heldIn,
} from '../controls/buttons.ts';
import { Icon, type IconName } from '../ui/icon.tsx';
import { once, useShortcuts } from '../ui/use-shortcuts.ts';
import type { LoadedReplay } from './loaded-replay.ts';
import { marksOf } from './marks.ts';
import { Timeline } from './timeline.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

const SIGNS: Record<GameButton, string> = {
  left: '←',
  right: '→',
  up: '↑',
  down: '↓',
  ...ATTACK_SIGNS,
};

const SHORTCUTS = [
  ['Space', 'play'],
  ['← →', 'a tick'],
  ['Shift ← →', 'a second'],
  ['↑ ↓', 'speed'],
  ['PgUp PgDn', 'marks'],
  ['Home End', 'ends'],
  ['1 2', 'take over'],
] as const;

interface PlaybackControlsProps {
  player: LoadedReplay['player'];
  playhead: Playhead<Overtime>;
  names: readonly string[];
  onTakeOver(seat: number): void;
}

/** A replay's controls, and their keys. */
export function PlaybackControls({
  player,
  playhead,
  names,
  onTakeOver,
}: PlaybackControlsProps): ReactNode {
  const { tick, playing, speed, inputs } = playhead;
  const { ticks, tickRate } = player.info;
  const marks = useMemo(() => marksOf(player.events), [player]);

  const toggle = (): void => (playing ? player.pause() : player.play());
  const shift = (by: number): void => player.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  const takeOver = (seat: number): void => (tick < ticks ? onTakeOver(seat) : undefined);
  useShortcuts({
    Space: once(toggle),
    ArrowLeft: ({ shiftKey }) => (shiftKey ? player.seek(tick - tickRate) : player.step(-1)),
    ArrowRight: ({ shiftKey }) => (shiftKey ? player.seek(tick + tickRate) : player.step(1)),
    ArrowUp: () => shift(1),
    ArrowDown: () => shift(-1),
    // While it plays, the mark just passed must not stand in the way of the one before.
    PageUp: () => {
      const before = playing ? tick - tickRate * speed : tick;
      player.seek(marks.findLast((mark) => mark.tick < before)?.tick ?? 0);
    },
    PageDown: () => player.seek(marks.find((mark) => mark.tick > tick)?.tick ?? ticks),
    Home: () => player.seek(0),
    End: () => player.seek(ticks),
    Digit1: () => takeOver(0),
    Digit2: () => takeOver(1),
  });

  return (
    <section className="deck" aria-label="Replay controls">
      <Timeline tick={tick} ticks={ticks} marks={marks} onSeek={(to) => player.seek(to)} />
      <div className="transport">
        <IconButton icon="back" label="Back a tick" onClick={() => player.step(-1)} />
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          onClick={toggle}
        />
        <IconButton icon="on" label="On a tick" onClick={() => player.step(1)} />
        <select
          aria-label="Speed"
          className="button small"
          value={speed}
          onChange={(event) => player.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((choice) => (
            <option key={choice} value={choice}>
              {choice}×
            </option>
          ))}
        </select>
        <p className="position">
          {clock(tick / tickRate)} / {clock(ticks / tickRate)}
          <span>tick {tick}</span>
        </p>
      </div>
      {[...names.entries()].map(([seat, name]) => (
        <div key={seat} className={`pad seat-${seat}`}>
          <Held name={name} input={inputs[seat]} />
          <button
            type="button"
            className="button small"
            aria-label={`Take over ${name}`}
            aria-disabled={tick === ticks}
            onClick={() => takeOver(seat)}
          >
            Take over
          </button>
        </div>
      ))}
      <p className="shortcuts">
        {SHORTCUTS.map(([keys, action]) => (
          <span key={keys}>
            <kbd>{keys}</kbd> {action}
          </span>
        ))}
      </p>
    </section>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
}

function IconButton({ icon, label, onClick }: IconButtonProps): ReactNode {
  const className = `button small ${icon}`;
  return (
    <button type="button" className={className} title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

function Held(props: { name: string; input: InputFrame<Overtime> | undefined }): ReactNode {
  const held = heldIn(props.input);
  const names = held.map((button) => BUTTON_NAMES[button]).join(', ');
  return (
    <div className="held" role="img" aria-label={`${props.name} holds ${names || 'nothing'}`}>
      {BUTTONS.map((button) => (
        <span
          key={button}
          className={held.includes(button) ? 'down' : undefined}
          title={BUTTON_NAMES[button]}
        >
          {SIGNS[button]}
        </span>
      ))}
    </div>
  );
}

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
