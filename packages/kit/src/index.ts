/**
 * Write a game as events, commands, decisions and secrets, each said once. It compiles to an ordinary `Game`.
 * @packageDocumentation
 */

export type { Choice, Offer } from "@turnlog/engine";
export { type Amount, amount, type Many, type Options, orderOf, setOf } from "./choices/fields.ts";
export type { Flow, FlowEvent, Frame, FullFlow } from "./flow.ts";
export { lastSeen } from "./pieces/fog.ts";
export { findPiece, getPiece, newRef, pieces, Ref } from "./pieces/pieces.ts";
export { rules } from "./rules.ts";
export { memory, perSeat, Seat, type Secret, secret } from "./secrets/marks.ts";
export type { CardLook, Place, PoolDefinition, ZoneOf } from "./secrets/pool.ts";
export type { EffectContext, Payload } from "./types/context.ts";
export type { CompiledGame, DerivedMember, GameDefinition, KitGame } from "./types/game.ts";
export type {
  CommandHandle,
  CommandOf,
  DecisionHandle,
  EventHandle,
  EventOf,
  FogHandle,
  PoolHandle,
  TaskHandle,
  TriggerHandle,
} from "./types/handles.ts";
export type { Asking, ContextOf, Offered, PieceIn, PieceList, Rules, StateOf, ViewOf } from "./types/rules.ts";
export type { Flat, Real, Seen, Shape, Typed } from "./types/shape.ts";
