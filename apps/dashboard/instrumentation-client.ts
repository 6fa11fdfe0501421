import { z } from 'zod';

// Runs before the app does. Zod would otherwise probe for `eval`, which the content security policy forbids.
z.config({ jitless: true });
