import type { GameTypes } from './bridge.ts';
import { element, styleSheet } from './elements.ts';
import { MAX_LAG } from './lag.ts';
import { NetworkReadings, ticks } from './network-readings.ts';
import { rememberInputDelay } from './network-settings.ts';
import type { OnlineMatch } from './online-match.ts';

const REFRESH_MS = 250;
/** The input delay's slider runs from automatic, at its left end, to this many ticks. */
const MAX_INPUT_DELAY = 8;
const AUTOMATIC = -1;

const STYLE = `
  :host {
    display: block; box-sizing: border-box; width: 21em; max-width: 100%; padding: 0.7em 0.9em;
    max-height: calc(100dvh - 6em); overflow-y: auto; color: white; background: rgb(0 0 0 / 80%);
    font: 12px / 1.45 ui-monospace, Menlo, Consolas, monospace;
  }
  dl, label { display: grid; grid-template-columns: auto 1fr; column-gap: 1em; margin: 0; }
  dl { margin-bottom: 0.5em; padding-bottom: 0.5em; border-bottom: 1px solid gray; }
  dt, label > span { opacity: 0.75; }
  dd, output { margin: 0; text-align: right; }
  input { grid-column: 1 / -1; width: 100%; margin: 0.1em 0 0.4em; }
  pre { margin: 0 0 0.5em; color: #ff9eb5; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
  pre:empty { display: none; }
`;

/**
 * Shows how a match's connection is doing, with controls that make it worse and that set the input
 * delay. It is one element, which the page may place and colour. Returns the function that removes
 * it; what was set stays set, and `networkSettings` recalls the input delay on later visits.
 *
 * @example
 * const remove = mountNetworkOverlay(document.body, match);
 */
export function mountNetworkOverlay<G extends GameTypes>(
  parent: HTMLElement,
  match: OnlineMatch<G>,
): () => void {
  const host = element('section', { className: 'tickwright-network', ariaLabel: 'Network' });
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [styleSheet(STYLE)];

  const figures = element('dl');
  const desync = element('pre');
  root.append(figures, desync, ...controls(match));

  const readings = new NetworkReadings();
  function refresh(): void {
    const lines = readings.read(match.stats(), performance.now());
    figures.replaceChildren(
      ...lines.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]),
    );
    const last = match.lastDesync;
    const text = last === null ? '' : [`Desync at tick ${last.tick}`, ...last.fields].join('\n');
    // Left alone while it is the same, so that it can be selected and copied.
    if (desync.textContent !== text) desync.textContent = text;
  }
  refresh();
  parent.append(host);
  const timer = setInterval(refresh, REFRESH_MS);
  return () => {
    clearInterval(timer);
    host.remove();
  };
}

function controls<G extends GameTypes>(match: OnlineMatch<G>): HTMLElement[] {
  const inMs = (value: number): string => `${value} ms`;
  const lag = [
    slider('Added delay', {
      range: [0, MAX_LAG.delayMs, 5],
      value: match.lag.delayMs,
      describe: inMs,
      set: (delayMs) => match.setLag({ ...match.lag, delayMs }),
    }),
    slider('Added jitter', {
      range: [0, MAX_LAG.jitterMs, 1],
      value: match.lag.jitterMs,
      describe: inMs,
      set: (jitterMs) => match.setLag({ ...match.lag, jitterMs }),
    }),
  ];
  // Only a prediction has an input delay.
  if (match.stats().feed !== 'inputs') return lag;
  const inputDelay = slider('Set input delay', {
    range: [AUTOMATIC, MAX_INPUT_DELAY, 1],
    value: match.inputDelay ?? AUTOMATIC,
    describe: (value) => (value === AUTOMATIC ? 'automatic' : ticks(value)),
    set(value) {
      match.setInputDelay(value === AUTOMATIC ? undefined : value);
      rememberInputDelay(match.inputDelay);
    },
  });
  return [...lag, inputDelay];
}

interface Slider {
  range: [min: number, max: number, step: number];
  value: number;
  describe(value: number): string;
  set(value: number): void;
}

function slider(name: string, { range, value, describe, set }: Slider): HTMLElement {
  const input = element('input');
  const output = element('output');
  const [min, max, step] = range;
  Object.assign(input, { type: 'range', min, max, step, value, ariaLabel: name });
  // The slider says the same to a screen reader.
  output.ariaHidden = 'true';

  function show(shown: number): void {
    output.value = describe(shown);
    input.ariaValueText = output.value;
  }
  show(value);
  input.oninput = (): void => {
    set(input.valueAsNumber);
    show(input.valueAsNumber);
  };
  // A focused slider would keep the keys from the game.
  input.onpointerup = (): void => input.blur();
  return element('label', {}, element('span', {}, name), output, input);
}
