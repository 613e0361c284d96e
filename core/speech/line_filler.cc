#include "core/speech/line_filler.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/rules/braces.h"

namespace wits {

const std::string& LineFiller::TextOf(const Blank& blank) {
  answers_.resize(program_.placeholders().size());
  Answer& answer = answers_[blank.placeholder];
  if (std::exchange(answer.query, view_.serial()) != view_.serial()) {
    const uint32_t source = program_.placeholders()[blank.placeholder].source;
    answer.text =
        Prefix(conditions_.TextOf(source, view_.AsOccasion()), kMostValueBytes);
  }
  return answer.text;
}

const Placeholder* LineFiller::FirstUnknown(
    const ResponseProgram::Entry& entry) {
  for (const Blank& blank : program_.blanks(entry)) {
    if (blank.in_original && IsExpression(blank) && TextOf(blank).empty()) {
      return &program_.placeholders()[blank.placeholder];
    }
  }
  return nullptr;
}

// False if a value is unknown.
bool LineFiller::Expand(std::string_view text, std::span<const Blank> blanks,
                        std::string& out) {
  const auto written = [&](const Blank& blank) -> std::string_view {
    return program_.placeholders()[blank.placeholder].text;
  };
  bool known = true;
  out.clear();
  while (!text.empty()) {
    const TextPiece piece = TakePiece(text);
    if (!piece.in_braces) {
      out += piece.text;
      continue;
    }
    const auto blank =
        std::ranges::lower_bound(blanks, piece.text, {}, written);
    if (blank != blanks.end() && written(*blank) == piece.text &&
        IsExpression(*blank)) {
      known &= !TextOf(*blank).empty();
      out += TextOf(*blank);
    } else {
      out.append("{").append(piece.text).append("}");
    }
  }
  return known;
}

void LineFiller::Fill(const ResponseProgram::Entry& entry, Line& line) {
  std::string_view text = entry.text;
  std::string_view audio = program_.delivery(entry).audio;
  if (!languages_.empty()) {
    const auto number =
        static_cast<uint32_t>(&entry - program_.entries().data());
    const auto translate = [&](std::string Translation::*part,
                               std::string_view& out) {
      const std::string_view found =
          program_.translations().First(languages_, number, part);
      if (!found.empty()) out = found;
    };
    translate(&Translation::text, text);
    translate(&Translation::audio, audio);
  }
  if (!audio.empty() || !line.audio.empty()) line.audio = audio;
  line.args.clear();
  if (entry.from_script) {
    line.text = text;
    return;
  }
  const std::span<const Blank> blanks = program_.blanks(entry);
  // Only a translation can ask for what is unknown.
  if (!Expand(text, blanks, line.text)) Expand(entry.text, blanks, line.text);
  for (const Blank& blank : blanks) {
    if (!IsExpression(blank) || TextOf(blank).empty()) continue;
    line.args.push_back(
        {program_.placeholders()[blank.placeholder].text, TextOf(blank)});
  }
}

}  // namespace wits
