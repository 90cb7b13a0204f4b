export * from '@ship-gate/loop';
