import { execFileSync } from 'node:child_process';
import { SKIRMISH } from '../../../games/overtime/tests/support/server.ts';

export const run = (...flags) =>
  JSON.parse(execFileSync(SKIRMISH, [...flags, '--json']).toString());

/** Runs in the page. Keeps the newest frame and stats that the rules' module has given it. */
export async function watchModule() {
  const { OnlineClient, ReplayViewer } = await import('/tickwright/rules.js');
  for (const { prototype } of [OnlineClient, ReplayViewer]) {
    const { frame } = prototype;
    prototype.frame = function () {
      const json = frame.call(this);
      window.drawn = json && JSON.parse(json);
      window.stats = this.stats && JSON.parse(this.stats());
      return json;
    };
  }
}
