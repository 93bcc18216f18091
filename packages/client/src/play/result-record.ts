import type { GameTypes, RoomStatus, StoredMatch } from '../index.ts';
import type { Site } from './site.ts';

/** What the server has to say of a match that has ended, beyond what its room does. */
export interface ResultRecord {
  stored?: StoredMatch;
  /** The game's line on what the player has got for it. */
  rewards?: string | undefined;
  /** The code of the lobby that the match came from, if the player is still in that. */
  lobby?: string;
}

/**
 * Calls `onChange` as each part of a record comes. The result stands without any of them. Returns the
 * function that stops.
 */
export function watchRecord<G extends GameTypes>(
  { api, options }: Site<G>,
  { matchId, seat, ranked }: RoomStatus,
  onChange: (record: ResultRecord) => void,
): () => void {
  let record: ResultRecord = {};
  let isWanted = true;
  function add(more: ResultRecord): void {
    record = { ...record, ...more };
    if (isWanted) onChange(record);
  }

  async function addRewards(stored: StoredMatch): Promise<void> {
    if (seat === null || options.describeRewards === undefined) return;
    add({ rewards: options.describeRewards(await api.getData(), stored) });
  }

  async function addLobby(): Promise<void> {
    const lobby = await api.lobby.get();
    if (lobby !== null && matchId.startsWith(`${lobby.room}-`)) add({ lobby: lobby.code });
  }

  const stop = api.watchMatch(matchId, (stored) => {
    add({ stored });
    if (!stored.rewards_stored) return;
    stop();
    addRewards(stored).catch(console.error);
  });
  if (seat !== null && !ranked) addLobby().catch(() => {});
  return () => {
    isWanted = false;
    stop();
  };
}
