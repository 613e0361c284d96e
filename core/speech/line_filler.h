#ifndef WITS_CORE_SPEECH_LINE_FILLER_H_
#define WITS_CORE_SPEECH_LINE_FILLER_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/program.h"
#include "core/speech/query_facts.h"
#include "wits/messages.h"

namespace wits {

// Puts an entry into the session's language, and fills in its braces for the
// query in view.
class LineFiller {
 public:
  // Of what is filled in for one pair of braces.
  static constexpr size_t kMostValueBytes = 1024;

  // The arguments must outlive the filler.
  LineFiller(const ResponseProgram& program, QueryFacts& view,
             RuleConditions& conditions)
      : program_(program), view_(view), conditions_(conditions) {}

  void SetLanguage(std::string_view language) {
    languages_ = program_.translations().Fallbacks(language);
  }

  // One that keeps the entry from being spoken, in any language; or null.
  const Placeholder* FirstUnknown(const ResponseProgram::Entry& entry);

  // Sets the line's text, audio and args.
  void Fill(const ResponseProgram::Entry& entry, Line& line);

 private:
  struct Answer {
    uint64_t query = 0;
    std::string text;
  };

  bool IsExpression(const Blank& blank) const {
    return conditions_.HasValue(
        program_.placeholders()[blank.placeholder].source);
  }
  // Of one that is. Empty if it is unknown.
  const std::string& TextOf(const Blank& blank);
  bool Expand(std::string_view text, std::span<const Blank> blanks,
              std::string& out);

  const ResponseProgram& program_;
  QueryFacts& view_;
  RuleConditions& conditions_;
  std::vector<uint32_t> languages_;
  std::vector<Answer> answers_;  // By placeholder.
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_LINE_FILLER_H_
