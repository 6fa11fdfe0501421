import { examineTask } from '../editor/tasks';
import { EXTENSIONS } from '../games/extensions';
import { runnerOf } from '../workers/task';

/** What a designer waits for after each edit. */
export const editorTasks = [examineTask, ...EXTENSIONS.flatMap(({ tasks }) => tasks.editor ?? [])];
export const run = runnerOf(editorTasks);
