import { StreamLanguage } from "@codemirror/language";

const KEYWORD = /^(#include|criterion|criteria|enumeration|response|rule|applycontext\w*|then)$/i;

/** Colours for Valve's response scripts. Only the server judges what they mean. */
export const responseScript = StreamLanguage.define({
  languageData: { commentTokens: { line: "//" } },
  token(stream) {
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^[#\w]+/)) return KEYWORD.test(stream.current()) ? "keyword" : null;
    stream.next();
    return null;
  },
});
