import { ingestPost, ingestUpload, withdrawIngest } from '../ingest/tasks';
import { previewFile } from '../tables/preview';
import { readPars } from '../tables/read-pars';
import { runnerOf } from '../workers/task';

export const ingestTasks = [ingestPost, ingestUpload, withdrawIngest, previewFile, readPars];
export const run = runnerOf(ingestTasks);
