export { checkReceive } from './check-receive.ts';
