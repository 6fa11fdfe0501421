import type { Answer, ClientEvent, ClientFrame, ServerFrames } from '../frames';
import { KibitzError, unreachable } from './error';

/** What the client needs of a WebSocket: the browser's and the `ws` package's both fit. */
interface Wire {
  onopen: (() => void) | null;
  onclose: (() => void) | null;
  onerror: (() => void) | null;
  onmessage: ((message: { data: string }) => void) | null;
  send(text: string): void;
  close(): void;
}
type WireClass = new (url: string) => Wire;

export type ServerFrame = {
  [Event in keyof ServerFrames]: { event: Event; data: ServerFrames[Event] };
}[keyof ServerFrames];
export type PushedFrame = Exclude<ServerFrame, { event: 'answer' }>;

const HEARTBEAT_MS = 10_000;

async function wireClass(): Promise<WireClass> {
  const { WebSocket } = globalThis as unknown as { WebSocket?: WireClass };
  // Node 20 has no WebSocket of its own.
  return WebSocket ?? ((await import('ws')).default as unknown as WireClass);
}

/** One WebSocket, from opening to closing: pairs answers with requests, and notices a silent peer. */
export class Socket {
  private readonly waiting = new Map<unknown, { resolve(result: unknown): void; reject(error: Error): void }>();
  private readonly heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS);
  private lastId = 0;
  private quietBeats = 0;
  private opened = false;
  private closed = false;

  private constructor(
    private readonly url: string,
    private readonly wire: Wire,
    private readonly onClose: () => void,
  ) {}

  static async open(url: string, onFrame: (frame: PushedFrame) => void, onClose: () => void): Promise<Socket> {
    const wire = new (await wireClass())(url);
    return new Promise((resolve, reject) => {
      const socket: Socket = new Socket(url, wire, () => (socket.opened ? onClose() : reject(unreachable(url))));
      wire.onopen = () => {
        socket.opened = true;
        resolve(socket);
      };
      wire.onclose = wire.onerror = () => socket.close();
      wire.onmessage = ({ data }) => {
        if (socket.closed) return;
        socket.quietBeats = 0;
        const frame = JSON.parse(data) as ServerFrame;
        if (frame.event === 'answer') socket.settle(frame.data);
        else onFrame(frame);
      };
    });
  }

  /** `onResult` runs before any later frame is handled, which a promise cannot ensure. */
  request<Event extends ClientEvent>(
    event: Event,
    data: ClientFrame<Event>,
    onResult?: (result: unknown) => void,
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw unreachable(this.url);
      const id = ++this.lastId;
      this.waiting.set(id, {
        resolve(result) {
          resolve(result);
          onResult?.(result);
        },
        reject,
      });
      this.wire.send(JSON.stringify({ event, data: { ...data, id } }));
    });
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.heartbeat);
    this.wire.close();
    for (const request of this.waiting.values()) request.reject(unreachable(this.url));
    this.waiting.clear();
    this.onClose();
  }

  private settle(answer: Answer): void {
    const request = this.waiting.get(answer.id);
    this.waiting.delete(answer.id);
    if ('error' in answer) request?.reject(new KibitzError(answer.error));
    else request?.resolve(answer.result);
  }

  private beat(): void {
    this.quietBeats += 1;
    if (this.quietBeats > 2) this.close();
    else if (this.quietBeats === 2 && this.opened) this.request('ping', {}).catch(() => undefined);
  }
}
