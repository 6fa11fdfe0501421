import fc from 'fast-check';
import { MatchFollower } from './match-follower';

const LAST = 6;
const statusAt = (seq) => (seq === LAST ? 'finished' : 'playing');
const matchAt = (seq) => ({ seq, status: statusAt(seq), view: { seq }, winnerId: seq === LAST ? 'ann' : null });
const stepAt = (seq) => ({ seq, status: statusAt(seq), events: [{ type: 'Moved', seq }] });
const advance = (view, step) => ({ seq: step.seq });

/** A server whose frames keep their order, while its answers and reads may overtake them or lag. */
function follow(fold) {
  const server = { seq: 0, reads: 0, frames: [], replies: [] };
  const later = (value) => new Promise((resolve) => server.replies.push(() => resolve(value)));
  let watcher;
  const move = () => {
    const step = stepAt(++server.seq);
    server.frames.push(() => watcher.onStep(step));
    return step;
  };
  const client: any = {
    watch: (id, given) => ((watcher = given).onMatch(matchAt(0)), { stop() {} }),
    match: () => (server.reads++, later(matchAt(server.seq))),
    send: () => later({ ...move(), view: { seq: server.seq } }),
  };
  const follower = new MatchFollower<any>(client, 'id', fold);
  const [heard, shown] = [[], []];
  follower.onStep((step) => heard.push({ seq: step.seq, shown: follower.state.match.seq >= step.seq }));
  follower.subscribe(() => shown.push(follower.state));
  follower.start();

  const happenings = {
    theirs: () => server.seq < LAST && move(),
    mine: () => server.seq < LAST && void follower.send('game', { type: 'move' }),
    frame: () => server.frames.shift()?.(),
    oldestReply: () => server.replies.shift()?.(),
    newestReply: () => server.replies.pop()?.(),
  };
  const play = async (...names) => {
    for (const name of names) await new Promise((resolve) => setImmediate(resolve, happenings[name]()));
  };
  return { server, follower, heard, shown, play };
}

describe('MatchFollower', () => {
  it('shows and tells every step once and in order, however the messages cross', async () => {
    const happening = fc.constantFrom('theirs', 'mine', 'frame', 'oldestReply', 'newestReply');
    await fc.assert(
      fc.asyncProperty(fc.array(happening, { maxLength: 40, size: 'max' }), fc.boolean(), async (names, folds) => {
        const { server, follower, heard, shown, play } = follow(folds ? advance : undefined);
        await play(...names);
        while (server.seq < LAST || server.frames.length + server.replies.length > 0) {
          await play('theirs', 'frame', 'oldestReply');
        }

        expect(follower.state.match).toEqual(matchAt(LAST));
        expect(heard).toEqual([1, 2, 3, 4, 5, 6].map((seq) => ({ seq, shown: true })));
        const seqs = shown.map(({ match }) => match.seq);
        expect(seqs).toEqual(seqs.toSorted());
        for (const { match, step } of shown) {
          expect(match).toEqual(matchAt(match.seq));
          expect(step?.seq ?? match.seq).toBe(match.seq);
        }
      }),
    );
  });

  it.each([
    ['steps that the game can fold', advance, ['theirs', 'frame', 'theirs', 'frame'], 0],
    ['its own moves', undefined, ['mine', 'frame', 'oldestReply', 'mine', 'oldestReply', 'frame'], 0],
    ['steps that the game cannot fold', undefined, ['theirs', 'theirs', 'frame', 'frame', 'oldestReply'], 1],
  ])('reads the match no more than it must for %s', async (_, fold, names, reads) => {
    const { server, follower, play } = follow(fold);
    await play(...names);
    expect({ view: follower.state.match.view, reads: server.reads }).toEqual({ view: { seq: 2 }, reads });
  });
});
