import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { pluginFolder } from './installed-plugin.ts';

export const SKILLS = readdirSync(join(pluginFolder, 'skills')).sort();

export function readSkill(name) {
  return readFileSync(join(pluginFolder, 'skills', name, 'SKILL.md'), 'utf8');
}

/** Follows a skill's own command lines, and keeps count of those that were not run yet. */
export function followSkill(name, shell) {
  const lines = [...readSkill(name).matchAll(/`(ship-gate [^`]+)`/g)].map(([, line]) => line);
  const left = new Set(lines);
  return {
    /** Runs the shortest line that holds `words`, with `values` for its words in capitals. */
    run(words, values = {}, runner = shell) {
      const [line] = lines.filter((it) => it.includes(words)).sort((a, b) => a.length - b.length);
      expect(line, `${name} has a command with "${words}"`).toBeDefined();
      left.delete(line);
      return runner(line.replace(/\b[A-Z]{2,}\b/g, (word) => values[word] ?? word));
    },
    get notRun() {
      return [...left];
    },
  };
}
