export type { BridgeEvents, Frame, GameTypes, InputFrame, NetBridge } from './bridge.ts';
export type * from './generated/engine.ts';
