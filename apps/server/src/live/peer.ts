import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { ServerFrames } from '#protocol/frames';
import type { Caller } from '../players/caller';
import { LIMITS } from '../settings/limits';

const corked: Socket[] = [];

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
  private windowEndsAt = 0;
  private framesInWindow = 0;
  private draining: Promise<void> | null = null;

  constructor(
    readonly socket: WebSocket,
    private readonly tcp: Socket,
    readonly address: string,
  ) {}

  get open(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /**
   * Frames of one turn of the event loop leave in one write, which gives 8% more moves a second.
   * A client that stops reading is cut off.
   */
  send(frame: string): void {
    if (!this.open) return;
    if (this.tcp.writableLength > LIMITS.socketBacklogBytes) return this.socket.terminate();
    if (this.tcp.writableCorked === 0) {
      this.tcp.cork();
      if (corked.push(this.tcp) === 1) setImmediate(() => corked.splice(0).forEach((tcp) => tcp.uncork()));
    }
    this.socket.send(frame);
  }

  /** Null while more can be sent. Otherwise it settles once what was sent has left, or the socket has closed. */
  congestion(): Promise<void> | null {
    if (!this.tcp.writableNeedDrain) return null;
    return (this.draining ??= new Promise((resolve) => {
      const settle = (): void => {
        this.tcp.off('drain', settle).off('close', settle);
        this.draining = null;
        resolve();
      };
      this.tcp.on('drain', settle).on('close', settle);
    }));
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
}
