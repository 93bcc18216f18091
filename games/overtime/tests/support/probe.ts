/**
 * Lets tests see what passes between a page and its WASM client, as `window.probe`, so that the
 * page itself needs no hooks for them.
 */
export async function installProbe(context) {
  const body = `
    import * as real from './rules.js?real';
    export * from './rules.js?real';
    export { default } from './rules.js?real';
    export const { LocalMatch, OnlineClient, ReplayViewer } = (${observed})(real);`;
  await context.route('**/tickwright/rules.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body }),
  );
}

/** Runs in the page. */
function observed(real) {
  const probe = {
    clients: new Set(),
    offline: new Set(),
    picture: null,
    room: null,
    events: [],
    samples: [],
  };
  window.probe = probe;

  function note(json, keep) {
    if (json !== undefined) keep(JSON.parse(json));
    return json;
  }

  const noteFrame = (json) => note(json, (frame) => Object.assign(probe, frame));

  const noteEvent = (json) => note(json, (notice) => probe.events.push(notice));

  function watchOffline(play) {
    const [frame, pollEvent, free] = [play.frame, play.pollEvent, play.free].map((it) =>
      it.bind(play),
    );
    probe.offline.add(play);
    return Object.assign(play, {
      frame: () => noteFrame(frame()),
      pollEvent: () => noteEvent(pollEvent()),
      free: () => probe.offline.delete(play) && free(),
    });
  }

  class LocalMatch extends real.LocalMatch {
    constructor(setup) {
      super(setup);
      watchOffline(this);
    }
  }

  class ReplayViewer extends real.ReplayViewer {
    constructor(bytes) {
      super(bytes);
      probe.timeline = JSON.parse(watchOffline(this).events());
    }
    takeOver(...args) {
      return watchOffline(super.takeOver(...args));
    }
  }

  class OnlineClient extends real.OnlineClient {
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
      return noteFrame(super.frame());
    }
    pollStatus() {
      return note(super.pollStatus(), ({ room }) => Object.assign(probe, { room }));
    }
    pollEvent() {
      return noteEvent(super.pollEvent());
    }
  }

  return { LocalMatch, OnlineClient, ReplayViewer };
}

/** A part of the probe, or undefined while the page is still loading the rules. */
export function probed(page, part) {
  return page.evaluate((part) => window.probe?.[part], part);
}

export function stats(page) {
  return page.evaluate(() => JSON.parse([...window.probe.clients][0].stats()));
}
