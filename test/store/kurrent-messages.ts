// The gRPC messages that the KurrentDB double answers with, built from the client's own definitions.
import { Metadata, status } from '@grpc/grpc-js';
import * as shared from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/shared_pb';
import { Status } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/status_pb';
import { BatchAppendResp, ReadResp } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_pb';
import { Any } from 'google-protobuf/google/protobuf/any_pb';

export interface Stored {
  id: string;
  stream: string;
  revision: number;
  type: string;
  data: Uint8Array;
  metadata: Uint8Array;
  commit: bigint;
  prepare: bigint;
}

const identifier = (stream: string) => new shared.StreamIdentifier().setStreamName(Buffer.from(stream));

export const nameOf = (stream: shared.StreamIdentifier) => Buffer.from(stream.getStreamName_asU8()).toString();

export function eventMessage(stored: Stored) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new shared.UUID().setString(stored.id))
    .setStreamIdentifier(identifier(stored.stream))
    .setStreamRevision(String(stored.revision))
    .setCommitPosition(String(stored.commit))
    .setPreparePosition(String(stored.prepare))
    .setCustomMetadata(stored.metadata)
    .setData(stored.data);
  const ticks = String(BigInt(Date.now()) * 10_000n);
  event.getMetadataMap().set('type', stored.type).set('content-type', 'application/json').set('created', ticks);
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event).setCommitPosition(String(stored.commit)));
}

export const notFoundMessage = (stream: string) =>
  new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier(stream)));

export const confirmationMessage = () =>
  new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId('double'));

export const checkpointMessage = ({ commit, prepare }: Stored) =>
  new ReadResp().setCheckpoint(
    new ReadResp.Checkpoint().setCommitPosition(String(commit)).setPreparePosition(String(prepare)),
  );

export const caughtUpMessage = () => new ReadResp().setCaughtUp(new ReadResp.CaughtUp());

export function appendAnswer(correlationId: shared.UUID, stream: string, accepted: boolean, length: number) {
  const answer = new BatchAppendResp().setCorrelationId(correlationId).setStreamIdentifier(identifier(stream));
  if (accepted) return answer.setSuccess(new BatchAppendResp.Success().setCurrentRevision(String(length - 1)));
  const wrong = new shared.WrongExpectedVersion();
  if (length > 0) wrong.setCurrentStreamRevision(String(length - 1));
  const details = new Any();
  details.pack(wrong.serializeBinary(), 'event_store.client.WrongExpectedVersion');
  return answer.setError(new Status().setDetails(details));
}

export const unavailable = () => ({ code: status.UNAVAILABLE, details: 'The double dropped the call' });

export const unauthenticated = () => ({ code: status.UNAUTHENTICATED, details: 'Bad user name or password' });

export function notLeader(port: number) {
  const metadata = new Metadata();
  metadata.set('exception', 'not-leader');
  metadata.set('leader-endpoint-host', '127.0.0.1');
  metadata.set('leader-endpoint-port', String(port));
  return { code: status.NOT_FOUND, details: 'Leader info available', metadata };
}
