/**
 * Masks the values in YAML, JSON, TOML, INI, dotenv and XML. It reads lines and uses no parser,
 * since a template or a broken file has to be masked too, and all else must stay as it was.
 */
import {
  type Hide,
  isLocation,
  isStandIn,
  judgeName,
  looksSecret,
  MASK,
  maskRandomParts,
} from './secret-values.ts';

const KEY = String.raw`[\w.-]{1,100}`;
// What leads up to the value of a line, the key in that, and the value.
const ENTRY = new RegExp(
  String.raw`^([\t #;\xef\xbb\xbf-]{0,200}(?:export )?(?:["']?(${KEY})["']?[\t ]*(?::(?!\S)|:(?=["'[{])|=(?!=*$))[\t ]*)?)(.*)$`,
);
const SCALAR = new RegExp(
  [
    String.raw`(?:(\\?["'][\w. -]{1,100}\\?["']|(?:\w{1,20}:)?${KEY})(?: ?[:=] ?(?!=|//)|>(?=[^<]{1,500}</)))?`,
    String.raw`(?:(?<!\\)"((?:[^"\\]|\\.){0,9000})"|'((?:[^']|''){0,9000})'|`,
    String.raw`(?:\\")?((?<=>)[^<]{1,500}(?=</)|(?:[^\s"',;<>[\]{}](?<!\\(?="))){1,9000}))`,
  ].join(''),
  'g',
);
const LONG_STRING = new RegExp(String.raw`^( *${KEY} ?= ?)("""|''')(.*?)\2`, 'gms');
const OPENING = /^([|>][+\d-]*|[[{])?\s*(# .*)?$/;
const STRUCTURE = /^(["']|[[{<].*([\s"']|[\]}>,]$))/;
const SECTION = /^\[+([\w. -]+)\]+$/;

/** A key whose value is the lines that are indented under it. */
interface Block {
  indent: number;
  /** `all` for the data of a Kubernetes Secret, where no name makes a value plain. */
  hides: 'all' | 'most' | 'few';
}

export function maskData(text: string, hide: Hide): string {
  const isManifest = /\bkind"?: *["']?Secret\b/.test(text);
  const blocks: Block[] = [];

  const maskLine = (line: string): string => {
    const section = SECTION.exec(line)?.[1];
    const indent = section ? -1 : line.search(/[^\s-]/);
    if (!section && indent < 0) return line;
    while ((blocks.at(-1)?.indent ?? -2) >= indent) blocks.pop();
    const around = blocks.at(-1)?.hides ?? 'few';
    const isSecret = (name: string): boolean =>
      around === 'all' || name === 'value' || judgeName(name, around === 'most') === 'secret';

    const [, lead = '', key = section ?? '', rest = ''] = ENTRY.exec(line) ?? [];
    if (section || (key && OPENING.test(rest))) {
      const isData = around === 'all' || (isManifest && /^(data|stringData)$/.test(key));
      blocks.push({ indent, hides: isData ? 'all' : isSecret(key) ? 'most' : 'few' });
      return line;
    }
    const bare = STRUCTURE.test(rest) ? '' : rest.replace(/,$| #.*/, '');
    const isNamed = isSecret(key) && isOpaque(bare) && (key || !lead.includes('#'));
    if (isNamed || (key && looksSecret(bare)))
      return lead + hide(bare) + maskScalars(rest.slice(bare.length), () => false, hide);
    const isOwn = /^["'[]/.test(rest);
    return (
      lead + maskScalars(rest, (name) => (name ? isSecret(name) : isOwn && isSecret(key)), hide)
    );
  };

  return text
    .replace(LONG_STRING, (match, lead: string, quotes: string, body: string) =>
      judgeName(lead) === 'plain' ? match : lead + quotes + body.replace(/.+/g, hide) + quotes,
    )
    .replace(/.+/g, maskLine);
}

/** Masks each value in a part of a line, and those in a string that holds settings of its own. */
function maskScalars(text: string, isSecret: (name: string) => boolean, hide: Hide): string {
  // XML gives a value its name in an attribute.
  const tagged = text.replace(
    /(name="([^"]{1,100})">)([^<]+)(?=<\/)/g,
    (match, tag: string, name: string, value: string) =>
      judgeName(name) !== 'plain' && isOpaque(value) ? tag + hide(value) : match,
  );
  return tagged.replace(SCALAR, (match, name = '', double, single, bare, start: number) => {
    const value: string = double ?? single ?? bare;
    const end = match.length - (bare ? 0 : 1);
    const put = (shown: string): string =>
      match.slice(0, end - value.length) + shown + match.slice(end);
    if (MASK.test(value)) return match;
    if (isSecret(name) && isOpaque(value)) return put(hide(value));
    if (!bare && /[\s"]|;[a-z]{3,20}=/i.test(value))
      return put(maskScalars(value, (inner) => judgeName(inner) === 'secret', hide));
    const isProse = bare && !name && /^ [^#]/.test(tagged.substr(start + match.length, 2));
    return put(!isProse && looksSecret(value) ? hide(value) : maskRandomParts(value, hide));
  });
}

function isOpaque(value: string): boolean {
  return !isStandIn(value) && !isLocation(value) && !MASK.test(value);
}
