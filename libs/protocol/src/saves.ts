import { z } from 'zod';
import { gameShaped } from './common';
import { route } from './route';

const upload = z.string().describe('A save of up to 20 MB, or `{"files": [{"name", "text"}]}` for two of one player.');

const checked = z.object({
  save: gameShaped('What was read, after merging.'),
  report: z.array(z.string()).describe('What each file held, and what was left out.'),
});

export const checkSave = route({
  method: 'POST',
  path: '/saves/wordplay/check',
  summary: 'Read a save from the browser-only WordPlay, and import nothing',
  access: 'designer',
  body: upload,
  upload: true,
  response: checked,
});

export const importSave = route({
  method: 'POST',
  path: '/players/:id/saves/wordplay',
  summary: "Import a player's save from the browser-only WordPlay, once",
  access: 'designer',
  body: upload,
  upload: true,
  response: checked.extend({ career: gameShaped("The player's career afterwards.") }),
  status: 201,
});
