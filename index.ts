export * from '@ship-gate/core';
export * from '@ship-gate/gate';
