import { gzipSync } from 'node:zlib';
import { previewFile } from './preview';

const preview = (file) => previewFile(Buffer.from(file));

it.each([
  [
    'gameID,level_name,solved,solveDuration,attempt_nsteps',
    { player: 'gameID', level: 'level_name', won: 'solved', seconds: 'solveDuration', moves: 'attempt_nsteps' },
  ],
  [
    'event_date,event_timestamp,session_id,user_pseudo_id,user_id,level_id,status,success,duration,event_id',
    {
      player: 'user_id',
      level: 'level_id',
      won: 'success',
      time: 'event_timestamp',
      seconds: 'duration',
      id: 'event_id',
    },
  ],
  [
    'Device ID,Stage,Is Win,Created At,Total Time,Moves Used',
    {
      player: 'Device ID',
      level: 'Stage',
      won: 'Is Win',
      time: 'Created At',
      seconds: 'Total Time',
      moves: 'Moves Used',
    },
  ],
  ['player,user_id,player_level,duration_ms,moves_left,trial_id', {}],
])('suggests columns among %s', async (header, suggested) => {
  expect((await preview(`${header}\n`)).suggested).toEqual(suggested);
});

it('finds a header that names no field, below titles', async () => {
  const file =
    'Versuche, März, alle Spieler, roh, ungeprüft\nStand;04.03.2026;;\n\n;Spieler;Stufe;Sieg\n0;s1;Wald;ja\n1;s2;See\n';
  expect(await preview(file)).toEqual({
    headers: ['', 'Spieler', 'Stufe', 'Sieg'],
    rows: [
      ['0', 's1', 'Wald', 'ja'],
      ['1', 's2', 'See', ''],
    ],
    columns: {},
    suggested: {},
  });
});

it('lines up the keys of JSON Lines', async () => {
  expect(await preview('{"Player":9007199254740993,"x":[1]}\n{"success":true,"Player":null}\n{"Pla')).toEqual({
    headers: ['Player', 'x', 'success'],
    rows: [
      ['9007199254740993', '[…]', ''],
      ['', '', 'true'],
    ],
    columns: { player: 'Player' },
    suggested: { won: 'success' },
  });
});

it.each([(text) => Buffer.from(text), (text) => gzipSync(text, { level: 0 })])(
  'takes a cut anywhere (%#)',
  async (pack) => {
    const file = pack('player,level,won\na,1,1\nb,"é,é",0\nc,€,1\n');
    for (let end = file.indexOf('b,"'); end <= file.length; end++) {
      const { headers, rows } = await previewFile(file.subarray(0, end));
      expect([headers, rows[0]]).toEqual([
        ['player', 'level', 'won'],
        ['a', '1', '1'],
      ]);
    }
  },
);

it('gives ten rows of a long file', async () => {
  expect((await preview(gzipSync(`player,level,won\n${'a,1,1\n'.repeat(100_000)}`))).rows).toHaveLength(10);
});
