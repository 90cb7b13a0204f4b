const GIT = [/\bgit\b/, /\b(push|config)\b/];
const SETTING = /--no-veri|hookspath|git_config_|include(if)?\.|(remove|rename)-section/i;
const SWITCH = /(HUSKY|LEFTHOOK|SKIP_SIMPLE_GIT_HOOKS)=/;

/** What the text of a command says, with no parser. Nearly every command is harmless by this. */
exports.sieve = (command) => {
  // Quotes and backslashes can stand in the middle of a word.
  const text = command.replace(/\\\n|["'\\]/g, '');
  if (!GIT.every((word) => word.test(text))) return 'harmless';
  if (SETTING.test(text) || SWITCH.test(text)) return 'names-bypass';
  const hasSwitch = Object.keys(process.env).some((name) => SWITCH.test(`${name}=`));
  return hasSwitch ? 'inherits-switch' : 'harmless';
};
