import Anser from 'anser';

const COLOURS = {
  'ansi-red': '#ff7b72',
  'ansi-green': '#56d364',
  'ansi-yellow': '#e3b341',
  'ansi-cyan': '#56d4dd',
};
const [CHARACTER, LINE, MARGIN] = [7.9, 18, 16];

/** Coloured terminal output as an SVG picture. */
export function drawTerminal(output) {
  const lines = output.split('\n');
  const columns = Math.max(...lines.map((line) => Anser.ansiToText(line).length));
  const width = Math.ceil(columns * CHARACTER + 2 * MARGIN);
  const height = lines.length * LINE + 2 * MARGIN;
  const rows = lines.map((line, index) => {
    const spans = Anser.ansiToJson(line, { use_classes: true, remove_empty: true }).map(drawSpan);
    return `<text x="${MARGIN}" y="${MARGIN + 13 + index * LINE}" xml:space="preserve">${spans.join('')}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="#e6edf3">
<title>The output of npm run demo</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join('\n')}
</svg>
`;
}

function drawSpan({ content, fg, decorations }) {
  const fill = decorations.includes('dim') ? '#8b949e' : COLOURS[fg];
  const weight = decorations.includes('bold') ? ' font-weight="bold"' : '';
  return `<tspan${fill ? ` fill="${fill}"` : ''}${weight}>${Anser.escapeForHtml(content)}</tspan>`;
}
