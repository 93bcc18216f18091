import { mountAccount, mountLeaderboard, mountProfile } from '@tickwright/client';
import { type ReactNode, useCallback } from 'react';
import { api } from '../online/api.ts';
import { Screen } from './screen.tsx';

const account = (parent: HTMLElement): (() => void) => mountAccount(parent, api);
const leaderboard = (parent: HTMLElement): (() => void) => mountLeaderboard(parent, api);

export function AccountPage(): ReactNode {
  return <Screen label="Human resources" mount={account} />;
}

export function LeaderboardPage(): ReactNode {
  return <Screen label="Employees of the month" mount={leaderboard} />;
}

export function ProfilePage({ id }: { id: string }): ReactNode {
  const mount = useCallback((parent: HTMLElement) => mountProfile(parent, api, id), [id]);
  return <Screen label="Personnel file" mount={mount} />;
}
