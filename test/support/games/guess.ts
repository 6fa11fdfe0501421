// The manual's example of the bare contract.
export { default } from '../../../docs/examples/guess';
