import 'pixi.js/unsafe-eval'; // Despite its name, this is what lets PixiJS do without eval.
import { play } from '@tickwright/client';
import { Application } from 'pixi.js';
import { BallScene } from './ball/scene.ts';
import type { Skirmish } from './generated/skirmish.ts';
import { HuntScene } from './hunt/scene.ts';
import { chosenMode } from './modes.ts';
import { mountShop, type Wallet } from './shop.ts';
import { COLOURS, HEIGHT, WIDTH } from './style.ts';

const RUN = { left: 'x-', right: 'x+', up: 'y-', down: 'y+' } as const;
const AIM = { left: 'aim_x-', right: 'aim_x+', up: 'aim_y-', down: 'aim_y+' } as const;

async function start(): Promise<void> {
  const app = new Application();
  await app.init({
    canvas: document.querySelector('canvas') ?? undefined,
    width: WIDTH,
    height: HEIGHT,
    background: COLOURS.surround,
    antialias: true,
    autoStart: false,
  });
  const ball = new BallScene();
  const hunt = new HuntScene();
  app.stage.addChild(ball, hunt);

  play<Skirmish>({
    ...chosenMode(),
    choices: { settings: { mode: ['ball', 'hunt'] } },
    onHome: mountShop,
    describeRewards: (wallet, { ranked }) =>
      ranked && wallet !== null ? `You now have ${(wallet as Wallet).coins} coins.` : undefined,
    controls: {
      keyboard: {
        'x-': ['KeyA', 'ArrowLeft'],
        'x+': ['KeyD', 'ArrowRight'],
        'y-': ['KeyW', 'ArrowUp'],
        'y+': ['KeyS', 'ArrowDown'],
        strike: ['Space'],
      },
      gamepad: {
        'x-': ['left-stick-left', 'dpad-left'],
        'x+': ['left-stick-right', 'dpad-right'],
        'y-': ['left-stick-up', 'dpad-up'],
        'y+': ['left-stick-down', 'dpad-down'],
        'aim_x-': ['right-stick-left'],
        'aim_x+': ['right-stick-right'],
        'aim_y-': ['right-stick-up'],
        'aim_y+': ['right-stick-down'],
        strike: ['south', 'r1', 'r2'],
      },
      touch: { sticks: [RUN, { ...AIM, held: 'strike', label: 'Strike' }] },
      // A hunter is always in the middle of the canvas, and a footballer does not aim.
      pointer: {
        ...AIM,
        primary: 'strike',
        origin: (picture) => ('hunt' in picture ? [WIDTH / 2, HEIGHT / 2] : undefined),
      },
    },
    onEvent: (burst) => (hunt.visible ? hunt : ball).sparks.add(burst),
    resize(width, height) {
      app.renderer.resize(width, height);
      app.stage.scale.set(width / WIDTH);
    },
    render(picture, view) {
      ball.visible = 'ball' in picture;
      hunt.visible = 'hunt' in picture;
      if ('ball' in picture) ball.update(picture.ball, view);
      else hunt.update(picture.hunt, view);
      app.render();
    },
  });
}

void start();
