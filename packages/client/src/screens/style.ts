/** The screens' default look. It is in a layer, so any rule of the author's wins. */
export const STYLE = `
  .tickwright-screen {
    --_background: var(--tickwright-background, #101218);
    --_surface: var(--tickwright-surface, #1b1e28);
    --_line: var(--tickwright-line, #343949);
    --_muted: var(--tickwright-muted, #a3a9bb);
    --_accent: var(--tickwright-accent, #7cc4ff);
    --_good: var(--tickwright-good, #6fdc9a);
    --_bad: var(--tickwright-bad, #ff8f8f);
    --_radius: var(--tickwright-radius, 8px);
    color: var(--tickwright-text, #eef0f6); background: var(--_background);
    font-family: var(--tickwright-font, system-ui, sans-serif); overflow-wrap: anywhere;
  }
  .tickwright-screen.tickwright-screen:focus { outline: none; }
  .tickwright-screen, .tickwright-section, .tickwright-stack, .tickwright-screen form {
    display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.7em;
  }
  .tickwright-screen { gap: 1.1em; }
  .tickwright-stack:empty, .tickwright-screen[hidden], .tickwright-screen [hidden] { display: none; }
  .tickwright-screen * { box-sizing: border-box; margin: 0; }
  .tickwright-screen h1 { font-size: 1.8em; line-height: 1.15; }
  .tickwright-screen h2 { padding-top: 0.4em; font-size: 1.1em; }
  .tickwright-screen header, .tickwright-row, .tickwright-tabs { display: flex; flex-wrap: wrap; align-items: center; gap: 0.6em; }
  .tickwright-screen header { justify-content: space-between; }
  .tickwright-screen a { color: inherit; text-underline-offset: 0.15em; }
  .tickwright-screen :focus-visible { outline: 2px solid var(--_accent); outline-offset: 2px; }
  .tickwright-note { color: var(--_muted); font-size: 0.875em; }
  .tickwright-screen .tickwright-problem { padding-left: 0.7em; border-left: 3px solid; color: var(--_bad); }

  .tickwright-screen :is(button, input, select, .tickwright-button) {
    padding: 0.5em 0.9em; border: 1px solid var(--_line); border-radius: var(--_radius);
    color: inherit; background: var(--_surface); font: inherit;
  }
  .tickwright-screen :is(button, .tickwright-button) { text-decoration: none; white-space: nowrap; cursor: pointer; }
  .tickwright-screen :is(button, .tickwright-button):hover { border-color: var(--_accent); }
  .tickwright-screen :is(:disabled, [aria-disabled='true']) { opacity: 0.6; }
  .tickwright-screen .tickwright-primary { color: var(--_background); background: var(--_accent); font-weight: 600; }
  .tickwright-screen .tickwright-grave { border-color: var(--_bad); color: var(--_bad); }
  .tickwright-field { display: grid; gap: 0.2em; }
  .tickwright-field input { width: 100%; }
  .tickwright-tabs { gap: 0 min(1.2em, 4vw); border-bottom: 1px solid var(--_line); }
  .tickwright-screen .tickwright-tabs > button {
    padding: 0.4em 0; border: none; border-radius: 0; color: var(--_muted); background: none;
  }
  .tickwright-screen .tickwright-tabs > [aria-pressed='true'] { color: inherit; box-shadow: 0 3px 0 var(--_accent); }
  .tickwright-screen summary { padding: 0.3em 0; font-weight: 600; cursor: pointer; }
  .tickwright-screen details > div { padding: 0.4em 0 0.6em; }

  .tickwright-figures { display: flex; gap: 0.6em; }
  .tickwright-figures > div {
    display: grid; flex: 1; align-content: space-between; padding: 0.6em 0.7em; border-radius: var(--_radius);
    background: var(--_surface); overflow-wrap: normal;
  }
  .tickwright-figures dt { color: var(--_muted); font-size: 0.8em; }
  .tickwright-figures dd { font-size: 1.5em; font-weight: 700; font-variant-numeric: tabular-nums; }

  .tickwright-rows { padding: 0; list-style: none; }
  .tickwright-rows li { display: flex; align-items: center; gap: 0.8em; padding: 0.5em 0; border-top: 1px solid var(--_line); }
  .tickwright-rows li > * { flex: none; }
  .tickwright-rows li > :first-child { flex: 1; }
  .tickwright-screen .tickwright-rows :is(button, .tickwright-button) { padding: 0.25em 0.7em; font-size: 0.875em; }
  .tickwright-rise { color: var(--_good); }
  .tickwright-fall { color: var(--_bad); }

  .tickwright-board { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  .tickwright-board tr > * { padding: 0.5em 0.4em; text-align: right; white-space: nowrap; }
  .tickwright-board tr > :nth-child(2) { width: 100%; font-weight: 500; text-align: left; white-space: normal; }
  .tickwright-board td:nth-child(3) { font-weight: 700; }
  .tickwright-board thead th { color: var(--_muted); font-size: 0.8em; font-weight: 500; }
  .tickwright-board tbody tr { border-top: 1px solid var(--_line); }
  .tickwright-board [aria-current] { background: var(--_surface); }

  .tickwright-screen .tickwright-share { display: flex; align-items: end; gap: 0.5em; }
  .tickwright-screen .tickwright-share label { display: grid; flex: 1; gap: 0.2em; color: var(--_muted); }
  .tickwright-screen .tickwright-share input { width: 100%; color: var(--tickwright-text, #eef0f6); }
  .tickwright-screen[data-screen='party'] { gap: 0.6em; }
  .tickwright-screen:is([data-screen='party'], [data-screen='lobby']) header h2 { padding: 0; }
  .tickwright-screen:is([data-screen='party'], [data-screen='lobby']) header button { padding: 0.25em 0.7em; font-size: 0.875em; }
  .tickwright-sides, .tickwright-fields { display: grid; align-items: start; gap: 1em 1.5em; }
  .tickwright-sides { grid-template-columns: repeat(auto-fit, minmax(min(16em, 100%), 1fr)); }
  .tickwright-sides :is(header, li) { min-height: 2.9em; }
  .tickwright-sides .tickwright-rows { max-height: 22em; overflow-y: auto; }
  .tickwright-fields { grid-template-columns: repeat(auto-fill, minmax(7em, 1fr)); gap: 0.7em; }
  .tickwright-fields [type='checkbox'] { width: 1.4em; height: 2.4em; }
  .tickwright-section:has(> .tickwright-fields:empty) { display: none; }

  .tickwright-screen[data-screen='chat'] { gap: 0.5em; background: none; text-align: left; }
  .tickwright-log { max-height: 9em; overflow-y: auto; }
  .tickwright-log:empty { position: absolute; }
  .tickwright-log p { padding: 0.1em 0; overflow: hidden; }
  .tickwright-log small { color: var(--_muted); }
  .tickwright-screen .tickwright-log button {
    padding: 0; border: none; color: var(--_accent); background: none; font-weight: 700; white-space: normal;
  }
  .tickwright-screen form.tickwright-say { display: flex; gap: 0.5em; }
  .tickwright-say input { flex: 1; width: 0; }

  .tickwright-chart { display: flex; gap: 0.8em; height: 9em; padding-right: 0.3em; }
  .tickwright-chart div {
    display: grid; flex: none; align-content: space-between; color: var(--_muted); font-size: 0.75em; line-height: 1;
  }
  .tickwright-chart svg { flex: 1; min-width: 0; height: 100%; padding-block: 0.375em; overflow: visible; }
  .tickwright-chart path {
    fill: none; stroke: var(--_accent); stroke-width: 2px; stroke-linecap: round; stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .tickwright-chart .tickwright-grid { stroke: var(--_line); stroke-width: 1px; }
  .tickwright-chart .tickwright-dots { stroke-width: 7px; }
`;
