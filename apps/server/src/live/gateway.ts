import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BeforeApplicationShutdown } from '@nestjs/common';
import { WebSocketGateway, type OnGatewayConnection } from '@nestjs/websockets';
import type { WebSocket } from 'ws';
import { SOCKET_PATH, type FrameId } from '#protocol/frames';
import { CodedError, shuttingDown } from '../errors';
import { parseJson } from '../http/json';
import { toFailure } from '../http/problem';
import { rateLimited } from '../http/rate-limits';
import { Log } from '../runtime/log';
import { LIMITS } from '../settings/limits';
import { Settings } from '../settings/settings';
import { FrameHandlers } from './frame-handlers';
import { addressOf } from './handshake';
import { encodeFrame, Peer } from './peer';
import { Peers } from './peers';
import { Watches } from './watches';

const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;
const DRAIN_LIMIT_MS = 5000;
const DRAIN_POLL_MS = 10;
const MOST_GATHERED = 256;

interface LooseFrame {
  event?: unknown;
  data?: { id?: unknown; command?: { commandId?: unknown }; options?: { commandId?: unknown } } | null;
}

/** Read before the frame is checked, so that even a refusal of its shape bears its id. */
function idOf({ data }: LooseFrame): FrameId | null {
  const id = data?.id ?? data?.command?.commandId ?? data?.options?.commandId;
  return typeof id === 'string' || typeof id === 'number' ? id : null;
}

/** Accepts sockets, and sees that every frame gets exactly one answer. */
@WebSocketGateway({ path: SOCKET_PATH })
export class Gateway implements OnGatewayConnection, BeforeApplicationShutdown {
  private draining = false;
  private readonly gathered: [Peer, Buffer][] = [];

  constructor(
    private readonly handlers: FrameHandlers,
    private readonly peers: Peers,
    private readonly watches: Watches,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  handleConnection(socket: WebSocket, request: IncomingMessage): void {
    // `ws` closes the socket on a protocol error; unheard, the error would end the process.
    socket.on('error', () => undefined);
    const peer = new Peer(socket, request.socket, addressOf(request, this.settings));
    if (this.draining || !this.peers.add(peer))
      return socket.close(TRY_AGAIN_LATER, 'The server takes no more sockets now');
    socket.on('message', (bytes: Buffer) => this.gather(peer, bytes));
    socket.on('pong', () => (peer.answeredPing = true));
    socket.on('close', () => {
      this.peers.remove(peer);
      this.watches.stopAll(peer);
    });
  }

  /** Lets frames in flight be answered, then sends the clients to another replica. */
  async beforeApplicationShutdown(): Promise<void> {
    this.draining = true;
    const { all } = this.peers;
    await waitWhile(() => this.gathered.length > 0 || [...all].some((peer) => peer.framesInFlight > 0));
    for (const peer of all) peer.socket.close(GOING_AWAY, 'The server is stopping');
    await waitWhile(() => all.size > 0, DRAIN_LIMIT_MS / 5);
    for (const { socket } of all) socket.terminate();
  }

  /** Handling the frames of one turn of the event loop together, not each between two reads, saves 13% of the CPU. */
  private gather(peer: Peer, bytes: Buffer): void {
    const count = this.gathered.push([peer, bytes]);
    if (count === 1) setImmediate(() => this.receiveGathered());
    else if (count === MOST_GATHERED) this.receiveGathered();
  }

  private receiveGathered(): void {
    for (const [peer, bytes] of this.gathered.splice(0)) void this.receive(peer, bytes);
  }

  private async receive(peer: Peer, bytes: Buffer): Promise<void> {
    let id: FrameId | null = null;
    peer.framesInFlight += 1;
    try {
      const frame = (parseJson(bytes.toString()) ?? {}) as LooseFrame;
      id = idOf(frame);
      this.admit(peer, bytes);
      while (peer.signingIn) await peer.signingIn;
      const reply = (result: unknown): void => peer.send(encodeFrame('answer', { id, result }));
      const handling = this.handlers.handle(peer, frame.event, frame.data, reply);
      if (frame.event === 'auth') {
        peer.signingIn = Promise.allSettled([handling]).then(() => (peer.signingIn = null));
      }
      await handling;
    } catch (error) {
      peer.send(encodeFrame('answer', { id, error: toFailure(error, this.log).problem }));
    } finally {
      peer.framesInFlight -= 1;
    }
  }

  private admit(peer: Peer, bytes: Buffer): void {
    if (this.draining) throw shuttingDown();
    if (bytes.length > LIMITS.frameBytes) {
      throw new CodedError('too-large', 'too-large', `A frame may take ${LIMITS.frameBytes / 1024} KiB at most.`);
    }
    const waitMs = this.settings.rateLimits ? peer.countFrame(performance.now()) : 0;
    if (waitMs > 0 || peer.framesInFlight > LIMITS.framesInFlightPerSocket) throw rateLimited(waitMs);
  }
}

async function waitWhile(condition: () => boolean, limitMs = DRAIN_LIMIT_MS): Promise<void> {
  for (let waited = 0; condition() && waited < limitMs; waited += DRAIN_POLL_MS) await sleep(DRAIN_POLL_MS);
}
