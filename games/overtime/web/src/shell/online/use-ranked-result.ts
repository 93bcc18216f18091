import { type RoomStatus, rankedResult, type StoredPlayer } from '@tickwright/client';
import { useEffect, useEffectEvent, useState } from 'react';
import { api } from './api.ts';

/** The player's record of the match that has just ended, once it is known to be a ranked one. */
export function useRankedResult(room: RoomStatus): StoredPlayer | null {
  const [record, setRecord] = useState<StoredPlayer | null>(null);
  // The result stands without it, and the account page has it too.
  const ask = useEffectEvent(() => void rankedResult(api, room).then(setRecord, () => {}));
  const isStored = room.result?.stored;
  useEffect(() => {
    if (isStored) ask();
  }, [isStored]);
  return record;
}
