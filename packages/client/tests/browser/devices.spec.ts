import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { test as base } from './fixtures.ts';

const test = base.extend({
  /** A page with the package as `client`, where `hear(device)` keeps its last frame in `frame`. */
  page: async ({ visit }, use) => {
    const server = createServer((_, response) => response.writeHead(404).end());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    function main(client) {
      window.client = client;
      window.hear = (device) => {
        window.stopListening = device.listen((frame) => Object.assign(window, { frame }));
      };
    }
    await use(await visit(`http://127.0.0.1:${server.address().port}/`, main, { hasTouch: true }));
    server.close();
  },
});

const frameOf = (page) => page.evaluate(() => window.frame);

/** Focusing a frame really does take the focus from the page's window. */
function loseFocus(page) {
  return page.evaluate(() => {
    document.body.appendChild(document.createElement('iframe')).contentWindow.focus();
  });
}

/** Draws a stick and two buttons. `fingers` then says where every finger is, by its number. */
async function touchScreen(page, held = undefined) {
  await page.evaluate((held) => {
    const sticks = [{ left: 'x-', right: 'x+', up: 'jump', held }];
    const buttons = [
      { control: 'a', label: '<b>A</b>' },
      { control: ['b', 'c'], label: 'B' },
    ];
    hear(client.touch(document.body, { sticks, buttons }));
  }, held);
  const devtools = await page.context().newCDPSession(page);
  async function fingers(type, points = {}) {
    const touchPoints = Object.entries(points).map(([id, at]) => ({ ...at, id: Number(id) }));
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  async function middle(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }
  async function expectHeld(names, x) {
    const held = ({ buttons, axes }) => [Object.keys(buttons).filter((it) => buttons[it]), axes.x];
    await expect.poll(async () => held(await frameOf(page))).toEqual([names, x]);
  }
  const stick = await middle(page.locator('.tickwright-stick'));
  const a = await middle(page.getByText('<b>A</b>'));
  const b = await middle(page.locator('[data-control~=b]'));
  return { fingers, expectHeld, stick, a, b };
}

test('keys drive an axis, opposite ones cancel, and losing focus lets go', async ({ page }) => {
  await page.evaluate(() =>
    hear(client.keyboard({ 'x-': ['KeyA'], 'x+': ['KeyD'], go: ['Space'] })),
  );
  const after = (act) => act.then(() => frameOf(page));
  expect(await after(page.keyboard.down('KeyA'))).toEqual({
    buttons: { go: false },
    axes: { x: -1 },
  });
  expect((await after(page.keyboard.down('KeyD'))).axes).toEqual({ x: 0 });
  await page.keyboard.down('Space');
  expect(await after(page.keyboard.up('KeyA'))).toEqual({ buttons: { go: true }, axes: { x: 1 } });
  expect(await after(loseFocus(page))).toEqual({ buttons: { go: false }, axes: { x: 0 } });
});

test('one finger keeps the stick while another slides between buttons', async ({ page }) => {
  const { fingers, expectHeld, stick, a, b } = await touchScreen(page);
  await fingers('touchStart', { 0: stick });
  const half = { x: stick.x + 27, y: stick.y };
  await fingers('touchMove', { 0: half });
  await expectHeld([], expect.closeTo(0.5, 1));
  await fingers('touchStart', { 0: half, 1: a });
  await expectHeld(['a'], expect.closeTo(0.5, 1));

  // Far outside its stick, and over a button that it must not press.
  await fingers('touchMove', { 0: a, 1: b });
  await expectHeld(['b', 'c'], expect.closeTo(1, 1));
  await expect(page.locator('.tickwright-touch-button[data-down]')).toHaveText('B');
  await fingers('touchMove', { 0: { x: stick.x, y: 10 }, 1: { x: b.x, y: 10 } });
  await expectHeld(['jump'], expect.closeTo(0, 1));
  await fingers('touchEnd');
  await expectHeld([], 0);
});

test('a stick can hold a control for as long as it is touched', async ({ page }) => {
  const { fingers, expectHeld, stick } = await touchScreen(page, 'fire');
  await fingers('touchStart', { 0: stick });
  await expectHeld(['fire'], 0);
  await fingers('touchEnd');
  await expectHeld([], 0);
});

test('fingers are let go on a cancel and on losing focus, and stopping clears up', async ({
  page,
}) => {
  const { fingers, expectHeld, stick, a } = await touchScreen(page);
  for (const interrupt of [() => fingers('touchCancel'), () => loseFocus(page)]) {
    await fingers('touchStart', { 0: { x: stick.x - 60, y: stick.y }, 1: a });
    await expectHeld(['a'], expect.closeTo(-1, 1));
    await interrupt();
    await expectHeld([], 0);
  }
  await page.evaluate(() => stopListening());
  await expect(page.locator('.tickwright-touch')).toHaveCount(0);
});

test("the page's own CSS restyles the touch screen, however weak its selector", async ({
  page,
}) => {
  await touchScreen(page);
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('div { border-radius: 3px }');
    document.adoptedStyleSheets.unshift(sheet);
  });
  await expect(page.locator('.tickwright-stick')).toHaveCSS('border-radius', '3px');
});

test('the mouse points from its origin, and only a click on the target counts', async ({
  page,
}) => {
  await page.evaluate(() => {
    const bindings = { left: 'x-', right: 'x+', up: 'y-', down: 'y+', primary: 'fire' };
    hear(client.pointer(document.querySelector('canvas'), bindings, { origin: () => [0, 0.5] }));
  });
  const { x, y } = await page.locator('canvas').boundingBox();
  await page.mouse.move(x + 30, y + 90 - 40);
  await page.mouse.down();
  const axes = { x: expect.closeTo(0.6), y: expect.closeTo(-0.8) };
  expect(await frameOf(page)).toEqual({ buttons: { fire: true }, axes });
  await page.mouse.move(500, 400);
  await page.mouse.up();
  await page.mouse.down();
  expect((await frameOf(page)).buttons).toEqual({ fire: false });
  await loseFocus(page);
  expect((await frameOf(page)).axes).toEqual({ x: 0, y: 0 });
});

test('a pad works a menu by position, and a dialog or a newer menu takes it over', async ({
  page,
}) => {
  await page.evaluate(() => {
    document.body.innerHTML = `
      <p><button>one</button> <button disabled>off</button> <button>two</button></p>
      <p><input type="range" value="5"></p>
      <p><select><option>x</option><option>y</option></select></p>
      <dialog><button>inner</button></dialog>`;
    window.log = [];
    document.body.onclick = ({ target }) => log.push(target.textContent);
    document.body.onchange = ({ target }) => log.push(target.value);
    client.navigateByPad(document.body, { onBack: () => log.push('back') });
  });
  const press = (...names) =>
    page.evaluate((all) => pressPad(...all).then(() => log.splice(0)), names);

  expect(await press('south', 'south', 'right', 'right', 'south')).toEqual(['one', 'two']);
  expect(await press('down', 'right', 'down', 'right', 'east')).toEqual(['6', 'y', 'back']);

  await page.evaluate(() => {
    const stop = client.navigateByPad(document.body, { onBack: () => stop() });
    document.querySelector('dialog').showModal();
  });
  expect(await press('up', 'south', 'east', 'east')).toEqual(['inner', 'back']);
});
