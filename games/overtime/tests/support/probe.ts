/**
 * Lets tests see what passes between a page and its WASM client, as `window.probe`, so that the
 * page itself needs no hooks for them.
 */
export async function installProbe(context) {
  const body = `
    import { OnlineClient as Real } from './rules.js?real';
    export * from './rules.js?real';
    export { default } from './rules.js?real';
    export const OnlineClient = (${observed})(Real);`;
  await context.route('**/tickwright/rules.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body }),
  );
}

/** Runs in the page. */
function observed(Real) {
  const probe = { clients: new Set(), picture: null, room: null, events: [], samples: [] };
  window.probe = probe;

  function note(json, keep) {
    if (json !== undefined) keep(JSON.parse(json));
    return json;
  }

  return class extends Real {
    constructor(...args) {
      super(...args);
      probe.clients.add(this);
    }
    free() {
      probe.clients.delete(this);
      super.free();
    }
    sample(frame) {
      const { buttons } = JSON.parse(frame);
      probe.samples.push(Object.keys(buttons).filter((name) => buttons[name]));
      super.sample(frame);
    }
    frame() {
      return note(super.frame(), ({ picture }) => Object.assign(probe, { picture }));
    }
    pollStatus() {
      return note(super.pollStatus(), ({ room }) => Object.assign(probe, { room }));
    }
    pollEvent() {
      return note(super.pollEvent(), (notice) => probe.events.push(notice));
    }
  };
}

/** A part of the probe, or undefined while the page is still loading the rules. */
export function probed(page, part) {
  return page.evaluate((part) => window.probe?.[part], part);
}

export function stats(page) {
  return page.evaluate(() => JSON.parse([...window.probe.clients][0].stats()));
}
