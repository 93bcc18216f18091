export type { PageAddress } from './addresses.ts';
export { pageAddress, pageHref, serverUrl } from './addresses.ts';
export type {
  Bot,
  HeldSeat,
  NewRoom,
  Page,
  PageQuery,
  RoomListing,
  Schemas,
  Seat,
  StoredMatch,
  StoredPlayer,
} from './api.ts';
export { Api } from './api.ts';
export type { ApiErrorCode } from './api-error.ts';
export { ApiError } from './api-error.ts';
export type { BridgeEvents, Frame, GameTypes, InputFrame, NetBridge } from './bridge.ts';
export type { ChatApi, ChatChannel, ChatMessage } from './chat.ts';
export type { Control } from './devices/controls.ts';
export type { InputDevice } from './devices/device.ts';
export type { GamepadOptions, PadBindings } from './devices/gamepad.ts';
export { gamepad } from './devices/gamepad.ts';
export type { KeyBindings } from './devices/keyboard.ts';
export { keyboard } from './devices/keyboard.ts';
export { lockMenusUntilIdle } from './devices/menu-lock.ts';
export type { PadNavigationOptions } from './devices/pad-navigation.ts';
export { moveFocus, navigateByPad } from './devices/pad-navigation.ts';
export type { CaptureOptions, PadPress } from './devices/pad-presses.ts';
export { capturePadInput, onPadPress } from './devices/pad-presses.ts';
export type { Pad, PadInput } from './devices/pads.ts';
export { isPadInput, watchPads } from './devices/pads.ts';
export type { PointerBindings, PointerOptions } from './devices/pointer.ts';
export { pointer } from './devices/pointer.ts';
export type { Direction } from './devices/stick.ts';
export type { TouchButton, TouchLayout, TouchStick } from './devices/touch.ts';
export { touch } from './devices/touch.ts';
export type { FindReplayOptions, FoundReplay } from './find-replay.ts';
export { findReplay } from './find-replay.ts';
export type { FoundRoom } from './find-room.ts';
export { findRoom } from './find-room.ts';
export type * from './generated/engine.ts';
export type { Lobby, LobbyApi, Party, PartyApi } from './groups.ts';
export type { ApiOptions } from './http.ts';
export type { Lag } from './lag.ts';
export type {
  AppliedTick,
  LocalMatch,
  LocalOptions,
  LocalPlayer,
  Recording,
  TapeOptions,
} from './local-match.ts';
export { startLocal } from './local-match.ts';
export { mountNetworkOverlay } from './network-overlay.ts';
export type { NetworkSettings } from './network-settings.ts';
export { networkSettings } from './network-settings.ts';
export type { ConnectOptions, OnlineMatch } from './online-match.ts';
export { connect } from './online-match.ts';
export type { PlayControls, PlayOptions, RendererOptions, View } from './play/options.ts';
export { play } from './play/play.ts';
export type { FindMatchOptions } from './ranked.ts';
export { findMatch, rankedResult } from './ranked.ts';
export type { ReplayControlsOptions } from './replay-controls.ts';
export { mountReplayControls } from './replay-controls.ts';
export { ReplayError } from './replay-file.ts';
export type { ReplayFile } from './replay-handoff.ts';
export type { Playhead, ReplayOptions, ReplayPlayer, TakeOverOptions } from './replay-player.ts';
export { openReplay } from './replay-player.ts';
export type { ResultText } from './result-text.ts';
export { describeResult } from './result-text.ts';
export type { RoomEntry, RoomHandle, RoomState } from './room.ts';
export { enterRoom } from './room.ts';
export type { Rules } from './rules.ts';
export { loadRules } from './rules.ts';
export { mountAccount } from './screens/account.ts';
export type { ChatOptions } from './screens/chat.ts';
export { mountChat } from './screens/chat.ts';
export { mountLeaderboard } from './screens/leaderboard.ts';
export type { LobbyChoices, LobbyOptions } from './screens/lobby.ts';
export { mountLobby } from './screens/lobby.ts';
export type { PartyOptions } from './screens/party.ts';
export { mountParty } from './screens/party.ts';
export { mountProfile } from './screens/profile.ts';
export type { QuickMatchOptions } from './screens/quick-match.ts';
export { mountQuickMatch } from './screens/quick-match.ts';
export { Seats } from './seats.ts';
export type { Session } from './session.ts';
export type { Tape, TapeInfo } from './tape.ts';
export { describeTape, TapeError } from './tape.ts';
