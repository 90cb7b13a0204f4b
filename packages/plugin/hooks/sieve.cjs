const GIT = [/\bgit\b/, /\b(push|config)\b/];
const BYPASS =
  /--no-veri|hookspath|hook\.(ship-gate|pre-push)|include\.path|(HUSKY|LEFTHOOK|SKIP_SIMPLE_GIT_HOOKS)=/i;

/**
 * Whether the text of a command could name a way past the gate. Nearly none does.
 *
 * @param {string} command
 */
exports.mayBypass = (command) => {
  // Quotes and backslashes can stand in the middle of a word.
  const text = command.replace(/\\\n|["'\\]/g, '');
  return [...GIT, BYPASS].every((pattern) => pattern.test(text));
};
