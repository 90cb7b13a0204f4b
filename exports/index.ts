// What users can import. The packages' own index files also hold what only they share.
export * from './core.ts';
export * from './gate.ts';
