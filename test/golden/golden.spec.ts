import { testRecording } from './recordings';

// The later recordings are opened by `npm run test:studio`.
describe.each(['v1'])('what format %s stored', testRecording);
