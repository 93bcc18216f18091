export type {
  ApiOptions,
  NewRoom,
  Page,
  PageQuery,
  RoomListing,
  Seat,
  StoredMatch,
  StoredPlayer,
} from './api.ts';
export { Api, ApiError } from './api.ts';
export type { BridgeEvents, Frame, GameTypes, InputFrame, NetBridge } from './bridge.ts';
export type { InputDevice } from './device.ts';
export type * from './generated/engine.ts';
export type { KeyBindings } from './keyboard.ts';
export { keyboard } from './keyboard.ts';
export type { Lag } from './lag.ts';
export type { LocalMatch } from './local-match.ts';
export { mountNetworkOverlay } from './network-overlay.ts';
export type { NetworkSettings } from './network-settings.ts';
export { networkSettings } from './network-settings.ts';
export type { Occupant } from './offline-bridge.ts';
export type { ConnectOptions, OnlineMatch } from './online-match.ts';
export { connect } from './online-match.ts';
export { describeReplay, ReplayError, readReplayFile } from './replay-file.ts';
export type { ReplayFile } from './replay-handoff.ts';
export { handedReplay, handOffReplay } from './replay-handoff.ts';
export type { Playhead, ReplayOptions, ReplayPlayer, TakeOver } from './replay-player.ts';
export { openReplay } from './replay-player.ts';
export type { Rules } from './rules.ts';
export { loadRules } from './rules.ts';
export { Seats } from './seats.ts';
