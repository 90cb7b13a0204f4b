export function sieve(command: string): 'harmless' | 'names-bypass' | 'inherits-switch';
