import { once } from 'node:events';
import WebSocket from 'ws';
import { eventually } from './eventually';

/** A bare WebSocket that keeps every frame it gets. */
export async function openSocket(url: string, token?: string | null, options?: WebSocket.ClientOptions) {
  const ws = new WebSocket(`${url.replace('http', 'ws')}/api/v1/ws`, options);
  const frames: { event: string; data: any }[] = [];
  const waiting = new Map<unknown, (answer: any) => void>();
  let lastId = 0;
  ws.on('message', (bytes) => {
    const frame = JSON.parse(String(bytes));
    frames.push(frame);
    if (frame.event === 'answer') waiting.get(frame.data.id)?.(frame.data);
  });
  const closed = new Promise<number>((resolve) => ws.once('close', resolve));
  await once(ws, 'open');
  ws.on('error', () => undefined);

  const of = (event: string) => frames.filter((frame) => frame.event === event).map(({ data }) => data);
  const socket = {
    ws,
    frames,
    closed,
    of,
    /** Gives `{id, result}` or `{id, error}`. */
    ask(event: string, data: object = {}): Promise<any> {
      const id = `frame-${++lastId}`;
      ws.send(JSON.stringify({ event, data: { id, ...data } }));
      return new Promise((resolve) => waiting.set(id, resolve));
    },
    stepsUpTo: (seq: number) =>
      eventually(() => {
        expect(of('step').at(-1)?.seq).toBe(seq);
        return of('step');
      }),
    close: () => ws.terminate(),
  };
  if (token) await socket.ask('auth', { token });
  return socket;
}
