#ifndef WITS_CORE_RESPONSES_TOKENIZER_H_
#define WITS_CORE_RESPONSES_TOKENIZER_H_

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace wits {

struct Token {
  bool Is(std::string_view keyword) const {
    return EqualsIgnoringCase(text, keyword);
  }
  // Whether it is a word that starts a statement.
  bool StartsStatement() const;
  // Names, keys and criterion values are cut to 127 bytes.
  std::string_view Name() const { return Prefix(text, 127); }
  Word ToWord() const { return {std::string(Name()), pos}; }
  float Number() const;

  std::string_view text;  // UTF-8; lasts as long as the tokenizer.
  SourcePos pos;
  bool at_end = false;
};

// Splits one response script into tokens.
class Tokenizer {
 public:
  // The arguments must outlive the tokenizer.
  Tokenizer(std::string_view file, std::string_view contents,
            const std::string& encoding, Diagnostics& diagnostics);

  Token Next() { return Read(/*escapes=*/false); }
  // The text of a response, which alone may contain \".
  Token NextText() { return Read(/*escapes=*/true); }
  // Makes the next call return the last token again.
  void Unread() { at_ = before_; }

  // Whether another token starts on the current line.
  bool LineGoesOn() const;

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
  void SkipSpace();
  void Step();
  SourcePos Here() const;
  std::string_view ReadBare();
  std::string_view ReadQuoted(SourcePos pos, bool escapes);
  std::string_view Decode(std::string_view bytes, SourcePos pos);

  std::string_view file_;
  std::string_view contents_;
  const std::string& encoding_;
  Diagnostics& diagnostics_;
  Cursor at_;
  Cursor before_;
  std::deque<std::string> rewritten_;
  bool failed_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_TOKENIZER_H_
