#ifndef WITS_CORE_SCRIPTS_TOKENIZER_H_
#define WITS_CORE_SCRIPTS_TOKENIZER_H_

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace wits {

struct Token {
  bool Is(std::string_view keyword) const {
    return text.size() == keyword.size() && EqualsIgnoringCase(text, keyword);
  }
  // Whether it is a word that starts a statement.
  bool StartsStatement() const;
  // The same for the words of Source 2, which older scripts may use as keys.
  bool StartsSetting() const {
    return Is("conceptpriority") || Is("whitelistname");
  }
  // Names, keys and criterion values are cut to 127 bytes.
  std::string_view Name() const { return Prefix(text, 127); }
  Word ToWord() const { return {std::string(Name()), pos}; }

  std::string_view text;  // UTF-8; lasts as long as the tokenizer.
  SourcePos pos;
  bool at_end = false;
};

// Splits one response script into tokens.
class Tokenizer {
 public:
  // The arguments must outlive the tokenizer. A byte order mark overrules
  // `encoding`. The scripts of a pack share `items`, which Count adds to.
  Tokenizer(std::string_view file, std::string_view contents,
            const std::string& encoding, size_t& items,
            Diagnostics& diagnostics);

  Token Next() { return Read(/*escapes=*/false); }
  // The text of a response, which alone may contain \".
  Token NextText() { return Read(/*escapes=*/true); }
  float NextNumber() { return NumberOf(Next()); }
  // The number that `token` starts with, or 0.
  float NumberOf(const Token& token);
  // Makes the next call return the last token again.
  void Unread() { at_ = before_; }

  // The token that comes after `skipped` others. It stays unread.
  Token Peek(int skipped);

  // Whether another token starts on the current line.
  bool LineGoesOn() const;
  // The words of the comment that comes next on the current line, if one does.
  std::string Comment() const;

  // Counts what the reader is about to keep, and fails past the limit. Two
  // bytes of a script can define what takes hundreds.
  void Count(SourcePos pos, size_t items = 1);

  // Reports an error after which the file makes no sense, and skips the rest.
  void Fail(SourcePos pos, std::string message);
  bool failed() const { return failed_; }

 private:
  struct Cursor {
    size_t offset = 0;
    size_t line_start = 0;
    int line = 1;
  };

  Token Read(bool escapes);
  size_t SpaceAt(size_t offset) const;
  void SkipSpace();
  void Step();
  SourcePos Here() const;
  std::string_view ReadWord(SourcePos pos);
  std::string_view ReadBare();
  std::string_view ReadQuoted(SourcePos pos, bool escapes);
  std::string_view Decode(std::string_view bytes, SourcePos pos);

  std::string_view file_;
  std::string_view contents_;
  const char* encoding_;
  bool reads_utf8_;
  size_t& items_;
  Diagnostics& diagnostics_;
  Cursor at_;
  Cursor before_;
  std::deque<std::string> rewritten_;
  bool failed_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_SCRIPTS_TOKENIZER_H_
