import { Api } from '@tickwright/client';

export const api = new Api();
export const { session } = api;

export async function get<T>(path: string): Promise<T> {
  return (await session.fetch(path)).json();
}

export async function send(method: string, path: string, body?: object): Promise<void> {
  const json = body && {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  await session.fetch(path, { method, ...json });
}

/** The game's name, which is also its program's unless its author chose otherwise. */
export async function gameName(): Promise<string> {
  return (await get<{ name: string }>('/api/game')).name;
}
