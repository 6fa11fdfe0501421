import { Command, InvalidArgumentError } from 'commander';
import { findProgram, run } from '../cluster/support/programs';
import { manifests, type Choices } from './manifests';
import { namespaceIn } from './namespace';
import { playThroughChanges } from './scenario';

const STEP_MINUTES = 5;

function named(value: string) {
  if (!value.trim()) throw new InvalidArgumentError('It is empty.');
  return value;
}

function factor(value: string) {
  if (!/^[1-9]\d?$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1 to 99.');
  return Number(value);
}

const program = new Command('npm run test:pods --')
  .description('Plays on real pods, in a namespace of its own, while they are deleted, replaced and scaled.')
  .requiredOption('--context <name>', "the kube context; kubectl's current one is never assumed", named)
  .requiredOption('--image <image>', 'an image that hosts Mine-Seeker, which the cluster has or can pull', named)
  .option('--next-image <image>', 'the version to roll out (default: the same image, in new pods)', named)
  .option('--postgres-image <image>', "a copy of the official image (default: the trial overlay's)", named)
  .option(
    '--slow <factor>',
    'multiplies the time that probes, stopping pods and each step get, and slows the players',
    factor,
    1,
  )
  .showHelpAfterError()
  .parse();
const options = program.opts<Choices & { context: string; nextImage?: string }>();

if (!findProgram('kubectl')) program.error('error: kubectl is not on the PATH');
const contexts = run('kubectl', ['config', 'get-contexts', '--output=name']).split('\n').filter(Boolean);
if (!contexts.includes(options.context)) {
  program.error(`error: kubectl has no context called ${options.context}; it has ${contexts.join(', ') || 'none'}`);
}

const ending = new AbortController();
let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    interrupted = true;
    ending.abort();
  });
}

async function step(title: string, work: () => Promise<string | void>) {
  const [began, minutes] = [Date.now(), STEP_MINUTES * options.slow];
  const late = new Error(`That took over ${minutes} minutes. On a slow cluster, raise --slow.`);
  const timer = setTimeout(() => ending.abort(late), minutes * 60_000);
  process.stdout.write(`${title}… `);
  const outcome = await work().finally(() => clearTimeout(timer));
  console.log(`${outcome ?? 'done'} (${Math.round((Date.now() - began) / 1000)} s)`);
}

async function main() {
  const namespace = namespaceIn(options.context, ending.signal);
  const objects = manifests(namespace.name, options);
  try {
    await step(`Create the namespace ${namespace.name} in ${options.context}`, async () => {
      await namespace.kubectl(['create', '--filename=-'], objects.space);
      // A pod is refused until its namespace has this.
      await namespace.kubectl(['wait', '--for=create', 'serviceaccount/default']);
    });
    await playThroughChanges(namespace, objects, options.nextImage ?? options.image, step);
    console.log(`Passed. Starts that had to be tried again: ${namespace.failedStarts()}.`);
  } catch (error) {
    process.exitCode = 1;
    const { message } = ending.signal.reason ?? error;
    console.error(interrupted ? 'interrupted.' : `FAILED\n${message}\n\n${await namespace.describe()}`);
  }
  ending.abort();
  await namespace.remove().then(
    () => console.log(`Deleted the namespace ${namespace.name}.`),
    (error) => {
      process.exitCode = 1;
      console.error(`The namespace ${namespace.name} may be left; delete it yourself. ${error.message}`);
    },
  );
}

void main();
