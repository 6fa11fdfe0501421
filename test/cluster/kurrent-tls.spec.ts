import { KurrentStore } from '../../apps/server/src/store/kurrent/kurrent-store';
import { closeAfterEach, follow } from '../store/contract';
import { KurrentDouble } from '../store/kurrent-double';
import { appendTo, newStream, unplaced } from '../support/appends';
import { eventually } from '../support/eventually';
import { newAuthority } from './support/certificates';

// It is in this suite because it needs OpenSSL.
describe('a double of KurrentDB that wants TLS and a password', () => {
  const [username, password] = ['kibitz@studio', 'p@ss:w/rd?#%41 é&+'];
  const keep = closeAfterEach();
  const authority = newAuthority();
  const double = new KurrentDouble({ ...authority.issue('DNS:localhost'), username, password });
  beforeAll(() => double.start());
  afterAll(() => (double.stop(), authority.remove()));

  function open(given: string) {
    const login = [username, given].map(encodeURIComponent).join(':');
    return KurrentStore.open(`${double.url.replace('127.0.0.1', `${login}@localhost`)}&tlsCAFile=${authority.file}`);
  }

  it('takes special characters, percent-encoded, for appends, reads and subscriptions', async () => {
    const store = keep(await open(password));
    const append = appendTo(newStream(), 0, 2);
    await store.append(append);
    expect(await store.readStream(append.stream, 0, 10)).toEqual([append]);
    expect(unplaced(await store.readAll(null, 10))).toEqual([append]);
    follow(store);
    await eventually(() => expect(double.subscriptions.size).toBe(1));
  });

  it('refuses another password, which the error leaves out', async () => {
    await expect(open('hunter2')).rejects.toThrow(/^(?!.*hunter2).*cannot be opened.*Bad user name or password/);
  });
});
