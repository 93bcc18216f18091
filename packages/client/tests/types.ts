// Checked by tsc and never run: each marked line must fail to compile, and every other must not.
import {
  Api,
  connect,
  gamepad,
  type InputDevice,
  type KeyBindings,
  keyboard,
  mountNetworkOverlay,
  type NetBridge,
  play,
  type Rules,
  startLocal,
  touch,
} from '../src/index.ts';

interface Pong {
  picture: { ball: number };
  event: 'bounce';
  command: 'taunt';
  data: null;
  settings: { points: number; speed: number };
  options: { colour: 'red' | 'blue' };
  button: 'serve';
  axis: 'y';
}

declare const rules: Rules<Pong>;
const match = connect(rules, { id: '' });

const keys: KeyBindings<Pong> = { serve: ['Space'], 'y-': ['KeyW'] };
match.attach(keyboard(keys));
match.attach(gamepad({ 'y+': ['dpad-down'] }));
match.attach(touch(document.body, { sticks: [{ up: 'y-' }] }));
// @ts-expect-error: no such button
match.attach(keyboard({ serve: ['Space'], srve: ['Enter'] }));
// @ts-expect-error: an axis is bound by halves
match.attach(keyboard({ y: ['KeyW'] }));
// @ts-expect-error: no such input
match.attach(gamepad({ serve: ['soth'] }));
// @ts-expect-error: no such button
match.attach(touch(document.body, { buttons: [{ control: 'srve', label: '' }] }));

export const own: InputDevice<Pong> = {
  listen(report) {
    report({ axes: { y: 1 } });
    // @ts-expect-error: no such axis
    report({ axes: { x: 1 } });
    return () => {};
  },
};

match.rematch({ colour: 'red' });
// @ts-expect-error: no such colour
match.rematch({ colour: 'green' });
startLocal(rules, { players: [{}], settings: { points: 3 } });
// @ts-expect-error: no such setting
startLocal(rules, { players: [{}], settings: { pionts: 3 } });
// @ts-expect-error: no such colour
new Api<Pong>().createRoom({ bots: [{ level: 0, options: { colour: 'green' } }] });

play<Pong>({ controls: { keyboard: keys }, draw: (pen, { ball }) => pen.fillRect(ball, 0, 1, 1) });
// @ts-expect-error: no such button
play<Pong>({ controls: { keyboard: { srve: ['Space'] } }, draw() {} });

// What works for any game takes a particular one.
mountNetworkOverlay(document.body, match);
export const bridge: NetBridge = match;

// A game that types only its picture may use any names.
declare const loose: Rules<{ picture: number }>;
connect(loose, { id: '' }).attach(keyboard({ anything: ['Space'], 'x+': ['KeyD'] }));
