import { RECORDINGS, testRecording } from '../golden/recordings';

describe.each(RECORDINGS.filter((name) => name !== 'v1'))('what format %s stored', testRecording);
