import installCluster from '../../cluster/support/install';
import { download, needProgram, run } from '../../cluster/support/programs';
import { TOOLS } from './tools';

const PACKAGES = ['kubernetes-server=1.34', 'kubernetes-client=1.34', 'etcd', 'docker-compose'];

/** Before any test: fetches what can be fetched, and names what is missing. */
export default function install() {
  installCluster();
  download(TOOLS, (folder) => {
    const micromamba = needProgram('micromamba', `It fetches ${PACKAGES.join(', ')} from conda-forge.`);
    run(micromamba, ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', ...PACKAGES]);
  });
}
