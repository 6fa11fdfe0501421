// The client reads through a native addon, which cannot cancel a read and does not decode the URL's password.
// So reads take the gRPC channel that its appends and subscriptions use, through two protected methods.
import {
  convertToCommandError,
  END,
  START,
  type KurrentDBClient,
  type ReadPosition,
  type RecordedEvent,
} from '@kurrent/kurrentdb-client';
import { convertGrpcEvent, createStreamIdentifier } from '@kurrent/kurrentdb-client/dist/utils';
import { Empty } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/shared_pb';
import { StreamsClient } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb';
import { ReadReq, type ReadResp } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_pb';

const { AllOptions, FilterOptions, ReadDirection, StreamOptions, UUIDOption } = ReadReq.Options;

/** A read of up to `count` events. It starts at `from`, not after it, and goes backwards from `END`. */
export type Read = StreamRead | AllRead;

interface StreamRead {
  readonly stream: string;
  readonly from: number | typeof END;
  readonly count: number;
}

export interface AllRead {
  /** Only the streams whose names start with one of these. */
  readonly prefixes?: string[];
  readonly from: ReadPosition;
  readonly count: number;
}

/** All of a read or none of it: one can fail halfway. A missing stream reads as empty. */
export async function readEvents(client: KurrentDBClient, read: Read, signal: AbortSignal): Promise<RecordedEvent[]> {
  const call = await client['GRPCStreamCreator'](StreamsClient, 'read', (streams) =>
    streams.read(requestFor(read), ...client['callArguments']({ requiresLeader: true }, { deadline: Infinity })),
  )();
  const cancel = (): void => call.cancel();
  signal.addEventListener('abort', cancel);
  try {
    return await new Promise((resolve, reject) => {
      const records: RecordedEvent[] = [];
      call.on('error', (error) => reject(convertToCommandError(error)));
      call.on('end', () => resolve(records));
      call.on('data', (response: ReadResp) => {
        const found = response.getEvent();
        const record = found && convertGrpcEvent(found).event;
        if (record) records.push(record);
        // The server would scan on, until one more event passed the filter.
        if (records.length === read.count && 'prefixes' in read) resolve(records);
      });
      if (signal.aborted) cancel();
    });
  } finally {
    cancel();
  }
}

function requestFor(read: Read): ReadReq {
  const options = new ReadReq.Options()
    .setCount(String(read.count))
    .setReadDirection(read.from === END ? ReadDirection.BACKWARDS : ReadDirection.FORWARDS)
    .setUuidOption(new UUIDOption().setString(new Empty()))
    .setNoFilter(new Empty());
  if ('stream' in read) return new ReadReq().setOptions(options.setStream(streamOptions(read)));
  if (read.prefixes) {
    const names = new FilterOptions.Expression().setPrefixList(read.prefixes);
    options.setFilter(new FilterOptions().setStreamIdentifier(names).setCount(new Empty()));
  }
  return new ReadReq().setOptions(options.setAll(allOptions(read)));
}

function streamOptions({ stream, from }: StreamRead): ReadReq.Options.StreamOptions {
  const options = new StreamOptions().setStreamIdentifier(createStreamIdentifier(stream));
  return from === END ? options.setEnd(new Empty()) : options.setRevision(String(from));
}

function allOptions({ from }: AllRead): ReadReq.Options.AllOptions {
  if (from === START) return new AllOptions().setStart(new Empty());
  if (from === END) return new AllOptions().setEnd(new Empty());
  const position = new ReadReq.Options.Position();
  position.setCommitPosition(String(from.commit)).setPreparePosition(String(from.prepare));
  return new AllOptions().setPosition(position);
}
