import type { GameTypes } from './bridge.ts';
import { isBrowserShortcut, isTypingOrShortcut } from './devices/keyboard.ts';
import { addDefaultStyles, element } from './elements.ts';
import type { ReplayFile } from './replay-handoff.ts';
import type { Playhead, ReplayPlayer } from './replay-player.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

const STYLE = `
  .tickwright-replay, .tickwright-replay > div {
    display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0.5em;
  }
  .tickwright-replay input { flex: 1 1 14em; min-width: 0; margin: 0; }
  .tickwright-replay span { font-variant-numeric: tabular-nums; white-space: nowrap; }
  .tickwright-replay-toggle { min-width: 5.2em; }
`;

/** What a replay's controls offer besides their buttons. */
export interface ReplayControlsOptions {
  /** Adds a link that downloads this file. */
  file?: ReplayFile | undefined;
  /**
   * Takes keys from the whole page: Space plays and pauses, left and right step a tick or with
   * Shift move a second, up and down set the speed, and Home and End go to the ends.
   */
  shortcuts?: boolean | undefined;
}

/**
 * Shows a replay's controls: play and pause, a tick back or on, a timeline, the speed and a
 * download. They are plain form controls in `.tickwright-replay`. Returns the function that removes
 * them.
 *
 * @example
 * const player = openReplay(rules, bytes);
 * const remove = mountReplayControls(document.body, player, { shortcuts: true });
 */
export function mountReplayControls<G extends GameTypes>(
  parent: HTMLElement,
  player: ReplayPlayer<G>,
  { file, shortcuts = false }: ReplayControlsOptions = {},
): () => void {
  const { ticks, tickRate } = player.info;
  const button = (label: string, ariaLabel: string | null, onclick: () => void): HTMLElement =>
    element('button', { type: 'button', ariaLabel, title: ariaLabel ?? '', onclick }, label);

  const toggle = button('', null, () => playOrPause(player));
  toggle.className = 'tickwright-replay-toggle';
  const timeline = element('input', { type: 'range', max: String(ticks), ariaLabel: 'Position' });
  timeline.oninput = () => player.seek(timeline.valueAsNumber);
  const time = element('span');
  const speed = element('select', { ariaLabel: 'Speed' });
  speed.append(...SPEEDS.map(speedOption));
  speed.onchange = () => player.setSpeed(Number(speed.value));

  const buttons = element(
    'div',
    {},
    button('‹', 'Back a tick', () => player.step(-1)),
    toggle,
    button('›', 'On a tick', () => player.step(1)),
    speed,
  );
  const root = element(
    'div',
    { className: 'tickwright-replay', role: 'group', ariaLabel: 'Replay controls' },
    timeline,
    time,
    buttons,
  );
  const href = file && URL.createObjectURL(new Blob([file.bytes]));
  if (file && href) buttons.append(element('a', { href, download: file.name }, 'Download'));

  let shown: Playhead<G> | undefined;
  function show(playhead: Playhead<G>): void {
    // Each is left alone while it is the same: a rewritten list closes, and a label loses a click.
    if (playhead.playing !== shown?.playing)
      toggle.textContent = playhead.playing ? 'Pause' : 'Play';
    if (playhead.speed !== shown?.speed) {
      const isListed = [...speed.options].some(({ value }) => value === String(playhead.speed));
      if (!isListed) speed.append(speedOption(playhead.speed));
      speed.value = String(playhead.speed);
    }
    const now = formatTime(playhead.tick / tickRate);
    const end = formatTime(ticks / tickRate);
    time.textContent = `${now} / ${end}`;
    timeline.valueAsNumber = playhead.tick;
    timeline.ariaValueText = playhead.playing ? now : `${now}, tick ${playhead.tick}`;
    shown = playhead;
  }
  show(player.playhead);
  const stopShowing = player.onPlayhead(show);

  function onKey(event: KeyboardEvent): void {
    // These two keep the focus after the mouse has used them, and the shortcuts do their keys' work.
    const [target] = event.composedPath();
    const isOwnField = target === timeline || target === speed;
    const isTaken = isOwnField ? isBrowserShortcut(event) : isTypingOrShortcut(event);
    if (!isTaken) runShortcut(player, event);
  }
  if (shortcuts) {
    window.addEventListener('keydown', onKey);
    root.onmousedown = keepFocusOffButtons;
  }
  addDefaultStyles(parent, STYLE);
  parent.append(root);
  return () => {
    stopShowing();
    window.removeEventListener('keydown', onKey);
    if (href) URL.revokeObjectURL(href);
    root.remove();
  };
}

function runShortcut<G extends GameTypes>(player: ReplayPlayer<G>, event: KeyboardEvent): void {
  const { tick, speed } = player.playhead;
  const move = (by: number): void =>
    event.shiftKey ? player.seek(tick + by * player.info.tickRate) : player.step(by);
  const shortcuts: Record<string, () => void> = {
    Space: () => {
      if (!event.repeat) playOrPause(player);
    },
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    ArrowUp: () => player.setSpeed(SPEEDS.find((other) => other > speed) ?? speed),
    ArrowDown: () => player.setSpeed(SPEEDS.findLast((other) => other < speed) ?? speed),
    Home: () => player.seek(0),
    End: () => player.seek(Infinity),
  };
  const shortcut = shortcuts[event.code];
  if (shortcut === undefined) return;
  event.preventDefault();
  shortcut();
}

/** Keeps a clicked button or link from taking the focus, and with it Space. */
function keepFocusOffButtons(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.matches('button, a')) event.preventDefault();
}

function playOrPause<G extends GameTypes>(player: ReplayPlayer<G>): void {
  if (player.playhead.playing) player.pause();
  else player.play();
}

function speedOption(speed: number): HTMLOptionElement {
  return element('option', { value: String(speed) }, `${speed}×`);
}

function formatTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
