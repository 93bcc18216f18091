import { describe, expect, test, vi } from 'vitest';
import { Seats } from '../src/index.ts';
import { Browser, problem } from './accounts-server.ts';

const REFRESH = 'POST /api/auth/refresh';
const GUEST = 'POST /api/auth/guest';

const whoAsks = async ({ session }) => (await (await session.fetch('/api/me')).json()).id;

describe.each([true, false])('with Web Locks: %s', (hasLocks) => {
  /** Two tabs in which Ada is signed in. */
  async function signedIn() {
    const browser = new Browser({ hasLocks });
    const tabs = [browser.tab(), browser.tab()];
    await tabs[0].session.login('Ada', 'password');
    await vi.waitUntil(() => tabs[1].session.player);
    return { browser, tabs };
  }

  test('ten requests that find the token refused share one refresh', async () => {
    const { browser, tabs } = await signedIn();
    browser.expireTokens();
    const askers = await Promise.all(Array.from({ length: 10 }, () => whoAsks(tabs[0])));
    expect(askers).toEqual(Array(10).fill('Ada'));
    expect(browser.count(REFRESH)).toBe(1);
    expect(tabs.map(({ heard }) => heard)).toEqual([['Ada'], ['Ada']]);
  });

  test("a tab waits for another's refresh, and takes its token", async () => {
    const { browser, tabs } = await signedIn();
    let grant: (body: object) => void;
    const granted = new Promise((resolve) => (grant = resolve));
    browser.script = { [REFRESH]: [granted], 'GET /api/me': [401, 401, {}, {}] };
    const first = tabs[0].session.fetch('/api/me');
    await vi.waitUntil(() => browser.count(REFRESH));
    const second = tabs[1].session.fetch('/api/me');
    await vi.waitUntil(() => browser.count('GET /api/me') === 2);
    grant({ access_token: 'new', expires_in: 600, player: { id: 'Ada' } });
    await Promise.all([first, second]);
    expect(browser.count(REFRESH)).toBe(1);
    const sent = browser.headers.slice(-2).map((headers) => headers.get('authorization'));
    expect(sent).toEqual(['Bearer new', 'Bearer new']);
  });

  test.each(['offline', 429, 503])('a refresh that meets %s signs nobody out', async (failure) => {
    const { browser, tabs } = await signedIn();
    browser.expireTokens();
    browser.script[REFRESH] = [failure];
    const status = failure === 'offline' ? null : failure;
    await expect(whoAsks(tabs[0])).rejects.toMatchObject({ status });
    expect(await whoAsks(tabs[0])).toBe('Ada');
    expect(tabs.map(({ heard }) => heard)).toEqual([['Ada'], ['Ada']]);
  });

  test('a 401 from a refresh signs out once, in every tab', async () => {
    const { browser, tabs } = await signedIn();
    browser.expireTokens();
    browser.cookie = null;
    const answers = await Promise.allSettled([whoAsks(tabs[0]), whoAsks(tabs[0])]);
    expect(answers.map(({ reason }) => reason.status)).toEqual([401, 401]);
    await vi.waitUntil(() => tabs[1].session.player === null);
    expect(await browser.tab().session.restore()).toBeNull();
    expect(browser.count(REFRESH)).toBe(1);
    for (const { heard } of tabs) expect(heard).toEqual(['Ada', null]);
  });

  test('one sign-out reaches every tab, unless the server cannot be told', async () => {
    const { browser, tabs } = await signedIn();
    browser.script['POST /api/auth/logout'] = ['offline'];
    await expect(tabs[1].session.logout()).rejects.toMatchObject({ status: null });
    expect(tabs[1].session.player).not.toBeNull();
    await tabs[1].session.logout();
    await vi.waitUntil(() => tabs[0].session.player === null);
    for (const { heard } of tabs) expect(heard).toEqual(['Ada', null]);
  });
});

test('a first visit sends nothing, and two tabs that then play at once are one guest', async () => {
  const browser = new Browser();
  const tabs = [browser.tab(), browser.tab()];
  expect(await tabs[0].session.restore()).toBeNull();
  expect(browser.requests).toEqual([]);
  const seats = await Promise.all([tabs[0].api.createRoom(), tabs[1].api.joinRoom('abc')]);
  expect(seats).toEqual([{ id: 'guest 0' }, { id: 'guest 0' }]);
  expect(browser.count(GUEST)).toBe(1);
});

test('a sign-in outlives the page and its storage, which never holds the token', async () => {
  const browser = new Browser();
  await browser.tab().session.login('Ada', 'password');
  expect([...browser.storage].join()).not.toContain('secret');
  expect(await browser.tab().session.restore()).toEqual({ id: 'Ada' });
  browser.storage.clear();
  expect(await browser.tab().session.ensure()).toEqual({ id: 'Ada' });
});

test('a token near its end is renewed instead of sent', async () => {
  const browser = new Browser();
  const tab = browser.tab();
  await tab.session.login('Ada', 'password');
  vi.setSystemTime(Date.now() + 590_000);
  await whoAsks(tab);
  expect(browser.requests.slice(1)).toEqual([REFRESH, 'GET /api/me']);
});

test.each([429, 503])('when a guest is refused with %i, rooms are anonymous', async (status) => {
  const browser = new Browser();
  const { api } = browser.tab();
  browser.script[GUEST] = [status, status];
  expect(await api.createRoom()).toEqual({ id: null });
  await expect(api.joinQueue()).rejects.toMatchObject({ status });
});

test('an expired token is renewed, and an ended sign-in signs out, when told by code', async () => {
  const browser = new Browser();
  const { session } = browser.tab();
  await session.login('ada', 'password');
  browser.script = { 'GET /api/me': [problem(401, 'token_expired')] };
  expect(await (await session.fetch('/api/me')).json()).toEqual({ id: 'ada' });

  browser.expireTokens();
  browser.script = { [REFRESH]: [problem(401, 'signed_out')] };
  await expect(session.fetch('/api/me')).rejects.toMatchObject({ code: 'signed_out' });
  expect(session.player).toBeNull();
});

describe('someone whose sign-in has ended elsewhere', () => {
  const SIGNED_OUT = { code: 'signed_out', message: 'You have been signed out.' };

  async function signedOut(options = { confirmGuest: true }, why?: string) {
    const browser = new Browser();
    const tab = browser.tab(options);
    await tab.session.login('Ada', 'password');
    browser.endSignIn(why);
    return { browser, ...tab };
  }

  test('is told at every entrance, in every tab, until they choose to be a guest', async () => {
    const { browser, api, session } = await signedOut();
    await expect(api.createRoom()).rejects.toMatchObject(SIGNED_OUT);
    await expect(api.joinRoom('abc')).rejects.toMatchObject(SIGNED_OUT);
    const reloaded = browser.tab({ confirmGuest: true });
    expect(reloaded.session.signOutNotice).toBe(SIGNED_OUT.message);
    await expect(reloaded.api.joinQueue()).rejects.toMatchObject(SIGNED_OUT);
    expect(browser.count(GUEST)).toBe(0);

    const guest = await reloaded.session.ensure({ afterSignOut: true });
    await vi.waitUntil(() => session.player);
    expect(await api.createRoom()).toEqual(guest);
    expect([...browser.storage.keys()]).toEqual(['tickwright.signed-in']);
  });

  test('is told once by a page that offers no choice, and then plays as a guest', async () => {
    const { browser, api } = await signedOut({ confirmGuest: false });
    await expect(api.createRoom()).rejects.toMatchObject(SIGNED_OUT);
    expect(await browser.tab().api.createRoom()).toEqual({ id: 'guest 1' });
  });

  test('is still told after a request whose failure the page ignores', async () => {
    const { api } = await signedOut({ confirmGuest: false });
    const seats = new Seats(api);
    expect(await seats.findUnfinished()).toBeUndefined();
    await expect(seats.join('abc')).rejects.toMatchObject(SIGNED_OUT);
  });

  test('is told though the browser has cleared its storage', async () => {
    const { browser } = await signedOut();
    browser.storage.clear();
    await expect(browser.tab().api.createRoom()).rejects.toMatchObject(SIGNED_OUT);
  });

  test('is told in every tab where storage is refused', async () => {
    const { browser, api } = await signedOut();
    vi.stubGlobal('localStorage', undefined);
    const other = browser.tab();
    await expect(api.createRoom()).rejects.toMatchObject(SIGNED_OUT);
    await expect(api.createRoom()).rejects.toMatchObject(SIGNED_OUT);
    await vi.waitUntil(() => other.session.signOutNotice === SIGNED_OUT.message);
  });

  test('is not seated anonymously while the server is busy', async () => {
    const { browser, api, session } = await signedOut();
    await session.reload();
    browser.script[REFRESH] = [503];
    await expect(api.createRoom()).rejects.toMatchObject({ status: 503 });
  });

  test('does not register as a stranger while meaning to keep their history', async () => {
    const { browser, session } = await signedOut();
    await expect(session.register('Bo', 'password')).rejects.toMatchObject(SIGNED_OUT);
    expect(browser.count('POST /api/auth/register')).toBe(0);
  });

  test("is told a ban's reason, and is back once it is lifted", async () => {
    const { browser, session } = await signedOut(undefined, 'you have been banned: aimbot');
    await session.reload();
    expect(session.signOutNotice).toBe('You have been banned: aimbot.');
    browser.refusal = null;
    expect(await session.reload()).toEqual({ id: 'Ada' });
    expect(session.signOutNotice).toBeNull();
  });
});

test('someone who signs out by choice is told nothing, and can play as a guest', async () => {
  const browser = new Browser();
  const { api, session } = browser.tab({ confirmGuest: true });
  await session.login('Ada', 'password');
  await session.logout();
  expect(session.signOutNotice).toBeNull();
  expect(await api.createRoom()).toEqual({ id: 'guest 1' });
});

test('a newcomer whom an older server refuses a refresh is not told of a sign-out', async () => {
  const browser = new Browser();
  browser.script[REFRESH] = [401];
  expect(await browser.tab().api.createRoom()).toEqual({ id: 'guest 0' });
});

test('a request is not repeated as whoever has signed in since', async () => {
  const browser = new Browser();
  const { api, session } = browser.tab();
  await session.login('Ada', 'password');
  browser.expireTokens();
  browser.cookie = 'Grace';
  await expect(api.deleteAccount()).rejects.toMatchObject({ status: 401 });
  expect(browser.count('DELETE /api/me')).toBe(1);

  browser.expireTokens();
  browser.cookie = 'Joan';
  await expect(api.createRoom()).rejects.toMatchObject({ code: 'signed_out' });
  expect(browser.count('POST /api/rooms')).toBe(1);
});

test("a game's own headers go with every request, and a token only to the server", async () => {
  const browser = new Browser();
  const { api, session } = browser.tab({ headers: async () => ({ 'x-studio': 'pass' }) });
  await api.createRoom();
  await expect(session.fetch('//elsewhere.test/')).rejects.toThrow('is not on');
  expect(browser.headers.map((it) => it.get('x-studio'))).toEqual(['pass', 'pass', 'pass']);
});
