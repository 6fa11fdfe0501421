#!/usr/bin/env node
require('../dist/apps/server/src/main.js');
