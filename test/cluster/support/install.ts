import { installKafka } from './kafka';
import { postgresProgram } from './postgres';

/** Before any test: fetches what can be fetched, and names what is missing. */
export default function install() {
  postgresProgram('initdb');
  installKafka();
}
