const NAME =
  /(?<=^|[\s(])\d{4}-\d\d-\d\d-[a-z0-9-]{1,61}-(r\d+|override)-(?:[0-9a-f]{3}\.){0,3}([0-9a-f]{6})(?![\w-]|\.\w)/g;

/** Cuts each review's name to its round and its last digits, as in `r2-9f3ac1`. A path stays whole. */
export function shortNames(text: string): string {
  return text.replace(NAME, '$1-$2');
}
