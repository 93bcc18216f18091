// Runs in a page: draws every move as the scene would, to look at or to measure.
import { drawBox, drawLegend } from '../web/src/art/boxes.ts';
import { dress } from '../web/src/art/cast.ts';
import { drawBody } from '../web/src/art/figure/body.ts';
import { letter } from '../web/src/art/lettering.ts';
import { INK, NIGHT, PAPER, YELLOW } from '../web/src/art/palette.ts';
import { box, Pen } from '../web/src/art/pen.ts';
import { poseOf } from '../web/src/art/poses/acting.ts';
import { drawProjectile } from '../web/src/art/projectiles.ts';
import { px } from '../web/src/art/vector.ts';
import { Figure } from '../web/src/scene/figure.ts';
import { take } from './sheet-takes.ts';

/** Where in each part of a move its pose is plainest. */
const KEY_FRAMES = { startup: 0.6, active: 0.3, recovery: 0.45 };
const CELL = { width: 330, height: 350, scale: 0.66 };
/** A silhouette covers this many pixels about the feet, and is sampled at every `step`. */
const FIELD = { left: -260, top: 480, size: 600, step: 3 };

function keyFrame(pictures, part, wanted = KEY_FRAMES[part]) {
  const miss = ({ fighters: [{ attack }] }) => Math.abs(attack.progress - wanted);
  const inPart = pictures.filter(({ fighters: [{ attack }] }) => attack.part === part);
  return inPart.toSorted((a, b) => miss(a) - miss(b))[0];
}

function movesOf(rules, fighter) {
  return rules.data.moveLists[rules.data.fighters.findIndex(({ id }) => id === fighter)];
}

/** A canvas with the wind-up, strike and recovery of each of a fighter's moves, and their boxes. */
export function drawSheet(rules, fighter) {
  const cards = movesOf(rules, fighter);
  const canvas = document.createElement('canvas');
  canvas.width = CELL.width * 6;
  canvas.height = (CELL.height * cards.length) / 2 + 60;
  const pen = Pen.on(canvas);
  pen.wash(box(0, 0, canvas.width, canvas.height), NIGHT);
  pen.place({ at: [canvas.width / 2, canvas.height - 30] }, () => drawLegend(pen));
  for (const [index, card] of cards.entries()) {
    const pictures = take(rules, fighter, card);
    pen.place({ at: [(index % 2) * CELL.width * 3, Math.floor(index / 2) * CELL.height] }, () => {
      const panel = box(6, 6, CELL.width * 3 - 12, CELL.height - 12, 10);
      pen.wash(panel, '#454c8f');
      pen.context.clip(panel);
      for (const [column, part] of Object.keys(KEY_FRAMES).entries()) {
        const left = column * CELL.width;
        pen.place({ at: [left + 130, CELL.height - 42], scale: CELL.scale }, () =>
          drawCell(pen, keyFrame(pictures, part)),
        );
        const words = `${part} ${card[`${part}Ticks`]}`;
        letter(pen, words, [left + 130, CELL.height - 22], { size: 10, colour: PAPER });
      }
      letter(pen, card.name, [24, 28], { size: 16, colour: YELLOW, anchor: 0 });
    });
  }
  return canvas;
}

function drawCell(pen, picture) {
  const [{ id, x, y }] = picture.fighters;
  const state = { picture, tick: 0, cast: [dress(id)], reducedMotion: true };
  const figure = new Figure(0);
  figure.advance(state);
  pen.place({ at: [-px(x), px(y)] }, () => {
    figure.draw(pen, state, null);
    for (const projectile of picture.projectiles) drawProjectile(pen, projectile);
    for (const { seat, kind, rect } of picture.boxes) {
      if (seat === 0 && kind !== 'push') pen.place({ alpha: 0.75 }, () => drawBox(pen, kind, rect));
    }
  });
}

/** How each move's drawing lines up with its boxes, over all its ticks. Lengths are in pixels. */
export function measureMoves(rules, fighter) {
  const spec = rules.data.fighters.find(({ id }) => id === fighter);
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = FIELD.size / FIELD.step;
  const pen = new Pen(canvas.getContext('2d', { willReadFrequently: true }));
  return movesOf(rules, fighter).map((card) => {
    const pictures = take(rules, fighter, card);
    const ticks = pictures.map((picture) => ({
      ...picture.fighters[0],
      dots: silhouette(pen, picture),
    }));
    const active = ticks.filter(({ attack }) => attack.part === 'active');
    const [windUp, strike, recovery] = Object.keys(KEY_FRAMES).map(
      (part) => ticks[pictures.indexOf(keyFrame(pictures, part))].dots,
    );
    const shortfall = ({ dots, attack: { hitBox } }) =>
      px(hitBox.right) - Math.max(...within(dots, hitBox).map(([x]) => x));
    const filled = ({ dots, stance }) => {
      const body = spec[`${stance}Box`];
      return area(within(dots, body)) / (px(body.right - body.left) * px(body.top - body.bottom));
    };
    return {
      move: card.id,
      isTossed: pictures.some(({ projectiles }) => projectiles.length > 0),
      areaInHitBox: Math.min(
        ...active.map(({ dots, attack }) => area(within(dots, attack.hitBox))),
      ),
      shortOfHitBox: Math.max(...active.map(shortfall)),
      shareOfHurtBox: Math.min(...ticks.map(filled)),
      changeToStrike: difference(windUp, strike),
      changeToRecovery: difference(strike, recovery),
    };
  });
}

/** The places that seat 0's figure covers, from its feet with y up. Its smear does not count. */
function silhouette(pen, { fighters: [fighter, opponent] }) {
  const { left, top, size, step } = FIELD;
  const side = size / step;
  const pose = poseOf(fighter, { tick: 0, opponent, intro: 1, isPosing: false });
  pen.context.clearRect(0, 0, side, side);
  pen.place({ at: [-left / step, top / step], scale: 1 / step }, () =>
    pen.silhouette(INK, () => drawBody(pen, dress(fighter.id), pose)),
  );
  const { data } = pen.context.getImageData(0, 0, side, side);
  const dots = [];
  for (let dot = 0; dot < side * side; dot++) {
    if (data[dot * 4 + 3] > 127)
      dots.push([left + (dot % side) * step, top - Math.floor(dot / side) * step]);
  }
  return dots;
}

function within(dots, { left, right, bottom, top }) {
  return dots.filter(([x, y]) => x >= px(left) && x < px(right) && y > px(bottom) && y <= px(top));
}

function area(dots) {
  return dots.length * FIELD.step ** 2;
}

/** The share of two silhouettes that only one of them covers. */
function difference(a, b) {
  const either = new Set([...a, ...b].map(String)).size;
  return (2 * either - a.length - b.length) / either;
}
