/** The page's default look. It is in a layer, so any rule of the author's wins. */
export const STYLE = `
  :root {
    --tickwright-background: #101218;
    --tickwright-surface: #1b1e28;
    --tickwright-line: #343949;
    --tickwright-text: #eef0f6;
    --tickwright-muted: #a3a9bb;
    --tickwright-accent: #7cc4ff;
    --tickwright-radius: 8px;
    --tickwright-font: system-ui, sans-serif;
    color-scheme: dark;
    background: var(--tickwright-background);
  }
  body { margin: 0; }

  .tickwright-page {
    display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); height: 100dvh;
    color: var(--tickwright-text); font: 16px / 1.4 var(--tickwright-font);
    accent-color: var(--tickwright-accent);
  }
  .tickwright-page * { box-sizing: border-box; }
  .tickwright-page :where(h1, h2, p, ul) { margin: 0; padding: 0; }
  .tickwright-page :focus-visible { outline: 2px solid var(--tickwright-accent); outline-offset: 2px; }
  .tickwright-page :where(button, select, a[download], input[readonly], .tickwright-button) {
    display: inline-block; padding: 0.5em 0.9em; border: 1px solid var(--tickwright-line);
    border-radius: var(--tickwright-radius); color: inherit; background: var(--tickwright-surface);
    font: inherit; text-align: center; text-decoration: none; white-space: nowrap; cursor: pointer;
  }
  .tickwright-page :where(button, select, a[download], .tickwright-button):hover,
  .tickwright-page :is([aria-pressed='true'], [open] > summary) { border-color: var(--tickwright-accent); }
  .tickwright-page :is(:disabled, [aria-disabled='true']) { opacity: 0.6; cursor: default; }

  .tickwright-bar {
    position: relative; z-index: 2; display: flex; align-items: center; gap: 1em;
    min-height: 3.2em; padding: 0.4em 0.9em; font-size: 0.875em;
  }
  .tickwright-home {
    padding: 0 0.2em; overflow: hidden; color: inherit; font-size: 1.15em; font-weight: 700; text-decoration: none;
    text-overflow: ellipsis; white-space: nowrap;
  }
  .tickwright-tools { display: flex; gap: 0.5em; margin-left: auto; }
  .tickwright-share-menu { position: absolute; top: 100%; right: 0.9em; width: min(28em, 100vw - 1.8em); }
  .tickwright-share { display: flex; align-items: end; gap: 0.5em; }
  .tickwright-share label { display: grid; flex: 1; gap: 0.2em; color: var(--tickwright-muted); text-align: left; }
  .tickwright-share input {
    width: 100%; color: var(--tickwright-text); background: var(--tickwright-background);
    text-align: left; cursor: text;
  }
  .tickwright-footer { padding: 0.6em 0.9em; color: var(--tickwright-muted); font-size: 0.875em; text-align: center; }
  .tickwright-footer:empty { padding: 0; }
  .tickwright-footer .tickwright-replay { max-width: 60em; margin: auto; color: var(--tickwright-text); }

  .tickwright-stage { position: relative; display: grid; place-items: center; container-type: size; }
  .tickwright-stage > canvas {
    width: min(100cqw, 100cqh * var(--tickwright-ratio)); aspect-ratio: var(--tickwright-ratio);
    contain: size; background: var(--tickwright-surface); touch-action: none;
  }
  .tickwright-page:is(:not([data-page]), [data-phase='connecting'], [data-phase='waiting']) canvas {
    visibility: hidden;
  }
  .tickwright-stage > .tickwright-network {
    position: absolute; top: 0; right: 0; z-index: 1; max-height: 100%; overflow: auto;
  }
  .tickwright-page:not([data-phase='countdown'], [data-phase='playing']) .tickwright-touch { visibility: hidden; }
  @media not (pointer: coarse) {
    .tickwright-page:not([data-touched]) .tickwright-touch { display: none; }
  }
  .tickwright-countdown, .tickwright-banner { position: absolute; pointer-events: none; }
  .tickwright-countdown { font-size: 28cqmin; font-weight: 800; text-shadow: 0 0 0.2em black; }
  .tickwright-page .tickwright-banner {
    top: 12%; max-width: 90%; padding: 0.4em 1em; border-radius: var(--tickwright-radius);
    background: rgb(0 0 0 / 75%); text-align: center; overflow-wrap: anywhere;
  }
  .tickwright-banner:empty { opacity: 0; }

  .tickwright-page:not(:has(.tickwright-chat > :not([hidden]))) .tickwright-chat-button { display: none; }
  .tickwright-chat, .tickwright-page .tickwright-toast {
    position: absolute; top: 0; right: 0.6em; z-index: 2; padding: 0.6em; border-radius: var(--tickwright-radius);
    background: color-mix(in srgb, var(--tickwright-background) 92%, transparent);
  }
  .tickwright-chat { width: min(24em, 100% - 1.2em); border: 1px solid var(--tickwright-line); }
  .tickwright-page .tickwright-toast {
    max-width: min(24em, 100% - 1.2em); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; pointer-events: none;
  }
  .tickwright-toast:empty { display: none; }

  .tickwright-cards {
    position: absolute; inset: 0; display: grid; grid-template-columns: minmax(0, 1fr);
    padding: 0.6em; overflow: auto; pointer-events: none;
  }
  .tickwright-cards:not(:empty) {
    background: color-mix(in srgb, var(--tickwright-background) 60%, transparent); pointer-events: auto;
  }
  .tickwright-card, .tickwright-share-menu {
    display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.8em; padding: 1.2em;
    border: 1px solid var(--tickwright-line); border-radius: calc(1.5 * var(--tickwright-radius));
    background: var(--tickwright-surface); box-shadow: 0 0.6em 2em rgb(0 0 0 / 45%);
  }
  .tickwright-page .tickwright-card {
    width: min(28em, 100%); margin: auto; outline: none; text-align: center; overflow-wrap: anywhere;
  }
  .tickwright-card > p, .tickwright-menu p, .tickwright-roster td { color: var(--tickwright-muted); }
  .tickwright-roster { width: 100%; border-collapse: collapse; }
  .tickwright-roster :is(th, td) { padding: 0.3em; border-top: 1px solid var(--tickwright-line); text-align: right; }
  .tickwright-roster th { width: 100%; font-weight: 500; text-align: left; }
  .tickwright-roster td { white-space: nowrap; }
  .tickwright-roster small { display: block; color: var(--tickwright-muted); font-weight: 400; }
  .tickwright-roster [scope='rowgroup'] { border: none; color: var(--tickwright-accent); font-size: 0.875em; font-weight: 700; }
  .tickwright-crowd { max-height: 32cqh; overflow-y: auto; }
  .tickwright-crowd [aria-current] {
    position: sticky; top: 0; bottom: 0; color: var(--tickwright-accent); background: var(--tickwright-surface);
  }
  .tickwright-roster td + td { color: inherit; font-weight: 700; font-variant-numeric: tabular-nums; }
  .tickwright-actions, .tickwright-invite { display: flex; flex-wrap: wrap; justify-content: center; gap: 0.6em; }
  .tickwright-actions > :first-child:not(:only-child, div), .tickwright-invite:only-child > button,
  .tickwright-return > button {
    border-color: transparent; color: var(--tickwright-background); background: var(--tickwright-accent);
    font-weight: 600;
  }

  .tickwright-page[data-page='home'] {
    grid-template: auto / minmax(0, 1fr); align-content: center; gap: 1.5em;
    box-sizing: border-box; height: auto; min-height: 100dvh; max-width: 32em; margin: auto; padding: 1.2em;
  }
  [data-page='home'] > :is(.tickwright-bar, .tickwright-footer) { display: none; }
  [data-page='home'] > .tickwright-stage { position: static; container-type: normal; }
  [data-page='home']:not([data-demo]) canvas { display: none; }
  [data-page='home'] canvas {
    width: min(100%, 80dvh * var(--tickwright-ratio)); border-radius: var(--tickwright-radius); touch-action: auto;
  }
  [data-page='home'] .tickwright-cards { position: fixed; }
  @media (min-width: 560px) and (orientation: landscape) {
    .tickwright-page[data-demo] { grid-template-columns: minmax(0, 1fr) 19em; max-width: none; }
  }
  @media (min-width: 760px) {
    .tickwright-page[data-demo] { grid-template-columns: minmax(0, 1fr) 24em; gap: 2.5em; max-width: 76em; }
  }
  .tickwright-menu { display: grid; grid-template-columns: minmax(0, 1fr); align-content: center; gap: 1em; }
  .tickwright-menu h1 { font-size: 2.4em; line-height: 1.1; overflow-wrap: anywhere; }
  .tickwright-menu > .tickwright-actions > *, .tickwright-invite > button { flex: 1 1 100%; }
  .tickwright-invite > button { flex-basis: 0; }
  .tickwright-invite label { display: flex; align-items: center; gap: 0.3em; color: var(--tickwright-muted); }
  .tickwright-menu > button { justify-self: start; font-size: 0.875em; }
  .tickwright-menu p a { color: var(--tickwright-accent); overflow-wrap: anywhere; }
  .tickwright-return > button { width: 100%; }
  .tickwright-pair { display: flex; flex-wrap: wrap; gap: 0.6em; }
  .tickwright-pair > * { flex: 1 1 40%; }
  .tickwright-listing { font-size: 0.875em; }
  .tickwright-listing h2 { margin: 0.4em 0; font-size: 1.1em; }
  .tickwright-listing li {
    display: flex; align-items: center; gap: 0.6em; padding: 0.3em 0; border-top: 1px solid var(--tickwright-line);
  }
  .tickwright-listing span { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .tickwright-listing small { display: block; overflow: hidden; text-overflow: ellipsis; }
  .tickwright-listing :is(time, small) { color: var(--tickwright-muted); }
  .tickwright-listing .tickwright-button { padding: 0.25em 0.7em; }

  .tickwright-page[data-page='screen'] { display: block; height: auto; }
  [data-page='screen'] > .tickwright-stage { display: none; }
  .tickwright-sheet { max-width: 38em; margin: auto; padding: 1em 1em 3em; }

  @media (max-height: 480px) {
    .tickwright-bar { min-height: 0; padding-block: 0.2em; font-size: 0.75em; }
    .tickwright-page .tickwright-card { gap: 0.5em; padding: 0.8em; font-size: 0.875em; }
  }
  @media (pointer: coarse) {
    [data-page='room'] > .tickwright-footer { display: none; }
  }
`;
