import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { ServerFeaturesService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/serverfeatures_grpc_pb';
import {
  SupportedMethod,
  SupportedMethods,
} from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/serverfeatures_pb';
import { StreamsService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb';
import { ReadReq } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_pb';
import * as messages from './kurrent-messages';
import type { Stored } from './kurrent-messages';

type AppendFault = 'lose-reply' | 'withhold-reply' | 'not-leader' | 'commit-and-resign' | 'drop';
type ReadFault = 'fail-halfway' | 'hang' | 'not-leader';
type Proposed = Pick<Stored, 'id' | 'type' | 'data' | 'metadata'>;

const MAX_APPEND_BYTES = 1024 * 1024;
const SCAN_PAGE = 32;

/** The client sends credentials over TLS only. */
interface Security {
  key: Buffer;
  certificate: Buffer;
  username: string;
  password: string;
}

/**
 * A stand-in for a KurrentDB server, for the real client to talk to. It is awkward on purpose: positions are past
 * 2^53 and have gaps, `$all` holds other people's events, checkpoints overtake events, and it fails on request.
 */
export class KurrentDouble {
  /** Each is used up by the next call of its kind. */
  readonly appendFaults: AppendFault[] = [];
  readonly readFaults: ReadFault[] = [];
  /** What each append named as its stream's state, on the wire. */
  readonly expectations: string[] = [];
  readonly subscriptions = new Map<any, (stored: Stored) => void>();
  readonly clientNames = new Set<string>();
  /** Reads that have neither ended nor been cancelled. */
  readonly openReads = new Set<unknown>();
  /** How many events its reads have looked at, and how long it takes to pass over a page of them. */
  examined = 0;
  scanPageMs = 0;
  private readonly all: Stored[] = [];
  private readonly streams = new Map<string, Stored[]>();
  private position = 2n ** 60n;
  private server?: Server;
  private port = 0;

  constructor(private readonly security?: Security) {}

  get url() {
    return `kurrentdb://127.0.0.1:${this.port}?tls=${Boolean(this.security)}`;
  }

  /** After `stop`, it comes back on the same port with the same events. */
  async start() {
    const server = (this.server = new Server());
    const method = new SupportedMethod().setServiceName('event_store.client.streams.streams');
    const methods = new SupportedMethods().setEventStoreServerVersion('26.0.1');
    methods.addMethods(method.setMethodName('batchappend'));
    server.addService(ServerFeaturesService as any, { getSupportedMethods: (_, answer) => answer(null, methods) });
    server.addService(StreamsService as any, {
      read: (call) => this.admits(call) && this.read(call),
      batchAppend: (call) => this.admits(call) && this.batchAppend(call),
    });
    const { security } = this;
    const credentials = security
      ? ServerCredentials.createSsl(null, [{ private_key: security.key, cert_chain: security.certificate }])
      : ServerCredentials.createInsecure();
    this.port = await new Promise((resolve, reject) => {
      server.bindAsync(`127.0.0.1:${this.port}`, credentials, (error, port) => (error ? reject(error) : resolve(port)));
    });
    return this;
  }

  stop() {
    this.subscriptions.clear();
    this.server?.forceShutdown();
  }

  /** `hang` leaves them open and sends nothing more. */
  breakSubscriptions(how: 'end' | 'error' | 'hang') {
    for (const call of this.subscriptions.keys()) {
      if (how === 'end') call.end();
      if (how === 'error') call.emit('error', messages.unavailable());
    }
    this.subscriptions.clear();
  }

  /** Writes as some other program would. */
  intrude(stream: string, type = 'Foreign') {
    this.commit(stream, [{ id: randomUUID(), type, data: Buffer.from('{}'), metadata: Buffer.alloc(0) }]);
  }

  private admits(call) {
    if (!this.security) return true;
    const login = Buffer.from(`${this.security.username}:${this.security.password}`).toString('base64');
    if (call.metadata.get('authorization')[0] === `Basic ${login}`) return true;
    call.emit('error', messages.unauthenticated());
    return false;
  }

  private commit(stream: string, events: Proposed[]) {
    const held = this.streams.get(stream) ?? [];
    this.streams.set(stream, held);
    // Some appends share one commit position, so that only the prepare position orders their events.
    const sharedCommit = this.all.length % 2 ? this.position + BigInt(events.length) * 137n : undefined;
    for (const event of events) {
      const prepare = (this.position += 137n);
      const stored = { ...event, stream, revision: held.length, prepare, commit: sharedCommit ?? prepare };
      held.push(stored);
      this.all.push(stored);
      for (const send of this.subscriptions.values()) send(stored);
    }
  }

  private batchAppend(call) {
    this.clientNames.add(call.metadata.get('connection-name')[0]);
    let broken = false;
    const fail = (error) => ((broken = true), void call.emit('error', error));
    call.on('end', () => call.end());
    call.on('data', (request) => {
      if (broken) return;
      const fault = this.appendFaults.shift();
      if (fault === 'not-leader') return fail(messages.notLeader(this.port));
      if (fault === 'drop') return fail(messages.unavailable());
      const stream = messages.nameOf(request.getOptions().getStreamIdentifier());
      const accepted = this.append(stream, request);
      if (fault === 'lose-reply') return fail(messages.unavailable());
      if (fault === 'commit-and-resign') return fail(messages.notLeader(this.port));
      if (fault === 'withhold-reply') return;
      const length = this.streams.get(stream)?.length ?? 0;
      call.write(messages.appendAnswer(request.getCorrelationId(), stream, accepted, length));
    });
  }

  private append(stream: string, request) {
    const options = request.getOptions();
    const events: Proposed[] = request.getProposedMessagesList().map((message) => ({
      id: message.getId().getString(),
      type: message.getMetadataMap().get('type'),
      data: message.getData_asU8(),
      metadata: message.getCustomMetadata_asU8(),
    }));
    const bytes = events.reduce(
      (sum, { type, data, metadata }) => sum + 2 * type.length + data.length + metadata.length,
      0,
    );
    if (bytes > MAX_APPEND_BYTES) throw new Error(`KurrentDB would refuse an append of ${bytes} bytes.`);

    const held = this.streams.get(stream) ?? [];
    const expected = options.hasNoStream() ? 'none' : options.hasStreamPosition() ? options.getStreamPosition() : 'any';
    this.expectations.push(expected);
    const revision = { none: 0, any: held.length }[expected] ?? Number(expected) + 1;
    if (revision !== held.length) return events.every(({ id }, n) => held[revision + n]?.id === id);
    this.commit(stream, events);
    if (this.all.length % 3 === 0) this.intrude('$stats-127.0.0.1:2113', '$statsCollected');
    if (this.all.length % 5 === 0) this.intrude('orders-1');
    return true;
  }

  private async read(call) {
    const options = call.request.getOptions();
    if (options.hasSubscription()) return this.subscribe(call, options);
    this.openReads.add(call.on('close', () => this.openReads.delete(call)));
    const fault = this.readFaults.shift();
    if (fault === 'hang') return;
    if (fault === 'not-leader') return call.emit('error', messages.notLeader(this.port));

    const found = options.hasStream() ? this.fromStream(options) : this.fromAll(options);
    if (!found) call.write(messages.notFoundMessage(messages.nameOf(options.getStream().getStreamIdentifier())));
    const wanted = filterOf(options);
    let left = fault ? Math.floor((found ?? []).filter(wanted).length / 2) : Number(options.getCount());
    // Like the server, it finds that it has sent enough only at the next event that the filter lets through.
    for (const stored of found ?? []) {
      if (call.cancelled) return;
      this.examined++;
      if (wanted(stored)) {
        if (left-- === 0) break;
        call.write(messages.eventMessage(stored));
      } else if (this.examined % SCAN_PAGE === 0) await (this.scanPageMs ? sleep(this.scanPageMs) : nextTurn());
    }
    if (fault) call.emit('error', messages.unavailable());
    else call.end();
  }

  private fromStream(options) {
    const from = options.getStream();
    const held = this.streams.get(messages.nameOf(from.getStreamIdentifier()));
    const backwards = options.getReadDirection() === ReadReq.Options.ReadDirection.BACKWARDS;
    return backwards && from.hasEnd() ? held?.toReversed() : held?.slice(Number(from.getRevision()));
  }

  /** A read starts at its position, a subscription after it. */
  private fromAll(options) {
    if (options.getReadDirection() === ReadReq.Options.ReadDirection.BACKWARDS) return this.all.toReversed();
    const from = options.getAll().getPosition();
    if (!from) return [...this.all];
    const [commit, prepare] = [BigInt(from.getCommitPosition()), BigInt(from.getPreparePosition())];
    const index = this.all.findLastIndex((stored) => stored.prepare === prepare && stored.commit === commit);
    if (index < 0) throw new Error(`No event starts at ${commit}/${prepare}.`);
    return this.all.slice(options.hasSubscription() ? index + 1 : index);
  }

  private subscribe(call, options) {
    const wanted = filterOf(options);
    const send = (stored: Stored) => {
      if (stored.revision % 4 === 0) call.write(messages.checkpointMessage(stored));
      if (wanted(stored)) call.write(messages.eventMessage(stored));
    };
    call.write(messages.confirmationMessage());
    call.write(messages.caughtUpMessage());
    const missed = this.fromAll(options);
    this.examined += missed.length;
    missed.filter(wanted).forEach(send);
    this.subscriptions.set(call, send);
    call.on('cancelled', () => this.subscriptions.delete(call));
  }
}

function filterOf(options) {
  const prefixes: string[] = options.getFilter()?.getStreamIdentifier()?.getPrefixList() ?? [''];
  return ({ stream }: Stored) => prefixes.some((prefix) => stream.startsWith(prefix));
}
