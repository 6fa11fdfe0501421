import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { ServerFrames } from '#protocol/frames';
import type { Caller } from '../players/caller';
import { LIMITS } from '../settings/limits';
import { textMessages } from './wire';

let unflushed: Peer[] = [];

export function encodeFrame<Event extends keyof ServerFrames>(event: Event, data: ServerFrames[Event]): string {
  return JSON.stringify({ event, data });
}

/** One client's socket. */
export class Peer {
  caller: Caller | null = null;
  /** Set while an `auth` frame is checked; the frames behind it wait for the outcome. */
  signingIn: Promise<unknown> | null = null;
  framesInFlight = 0;
  answeredPing = true;
  /** Null when empty: an array that waited here would grow old, and keep the frames put in it from a quick collection. */
  private outbox: string[] | null = null;
  private outboxLength = 0;
  private windowEndsAt = 0;
  private framesInWindow = 0;

  constructor(
    readonly socket: WebSocket,
    private readonly tcp: Socket,
    readonly address: string,
  ) {}

  get open(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Frames of one turn of the event loop leave in one write. A client that stops reading is cut off. */
  send(frame: string): void {
    if (!this.open) return;
    if (this.tcp.writableLength + this.outboxLength > LIMITS.socketBacklogBytes) return this.socket.terminate();
    this.outboxLength += frame.length;
    if (this.outbox) return void this.outbox.push(frame);
    this.outbox = [frame];
    if (unflushed.push(this) === 1) setImmediate(() => Peer.flushAll());
  }

  close(code: number, reason: string): void {
    this.flush();
    this.socket.close(code, reason);
  }

  /** Counts a frame. Gives how long the client must wait, or 0 when it is within the rate. */
  countFrame(now: number): number {
    const { points, duration } = LIMITS.framesPerSocket;
    if (now >= this.windowEndsAt) {
      this.windowEndsAt = now + duration * 1000;
      this.framesInWindow = 0;
    }
    return ++this.framesInWindow > points ? this.windowEndsAt - now : 0;
  }

  private flush(): void {
    if (this.open && this.outbox) this.tcp.write(textMessages(this.outbox));
    this.outbox = null;
    this.outboxLength = 0;
  }

  private static flushAll(): void {
    const peers = unflushed;
    unflushed = [];
    for (const peer of peers) peer.flush();
  }
}
