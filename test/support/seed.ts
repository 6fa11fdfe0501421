import fc from 'fast-check';

// A fixed seed makes a failure repeatable; TEST_SEED explores further.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20_261_225) });
