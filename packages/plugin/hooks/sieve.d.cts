export function mayBypass(command: string): boolean;
