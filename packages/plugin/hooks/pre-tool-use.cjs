// Runs before every shell command, from a copy of the plugin that has no packages and no build.
// It only sieves: the installed `ship-gate hook agent` decides on what is left.
const { readFileSync } = require('node:fs');

const GIT = [/\bgit\b/, /\b(push|config)\b/];
const SETTING = /--no-veri|hookspath|git_config_|include(if)?\.|(remove|rename)-section/i;
const SWITCH = /(HUSKY|LEFTHOOK|SKIP_SIMPLE_GIT_HOOKS)=/;

const input = readFileSync(0, 'utf8');
const { cwd = '.', tool_input: { command = '' } = {} } = JSON.parse(input);
// Quotes and backslashes can stand in the middle of a word.
const text = command.replace(/\\\n|["'\\]/g, '');
const namesBypass = SETTING.test(text) || SWITCH.test(text);
const inheritsSwitch = Object.keys(process.env).some((name) => SWITCH.test(`${name}=`));

if (GIT.every((word) => word.test(text)) && (namesBypass || inheritsSwitch)) {
  const refusal = require('./ask-ship-gate.cjs').askShipGate({ input, cwd, command, namesBypass });
  if (refusal !== undefined) {
    process.stderr.write(refusal);
    // Any other exit code lets the command run.
    process.exitCode = 2;
  }
}
