#include "server/editing/text_file.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/byte_order_mark.h"
#include "core/base/encoding.h"
#include "core/base/text.h"

namespace wits {
namespace {

struct Decoded {
  const char* encoding;
  bool marked;
  std::string text;
};

const char* EncodingOf(std::string_view bytes, const char* declared) {
  if (const char* marked = MarkedEncoding(bytes)) return marked;
  if (std::string_view(declared) != kDefaultEncoding) return declared;
  return ToUtf8(bytes) == bytes ? "UTF-8" : "ISO-8859-1";
}

Decoded Decode(std::string_view bytes, const char* declared) {
  const char* encoding = EncodingOf(bytes, declared);
  std::string text = ToUtf8(bytes, encoding).value_or("");
  const bool marked = text.starts_with(kByteOrderMark);
  if (marked) text.erase(0, kByteOrderMark.size());
  return {encoding, marked, std::move(text)};
}

struct TextLine {
  std::string_view text;
  std::string_view end;  // Empty for the last.
};

std::vector<TextLine> SplitLines(std::string_view text) {
  std::vector<TextLine> lines;
  for (size_t stop = text.find_first_of("\r\n"); stop != std::string_view::npos;
       stop = text.find_first_of("\r\n")) {
    const size_t size = text.substr(stop, 2) == "\r\n" ? 2 : 1;
    lines.push_back({text.substr(0, stop), text.substr(stop, size)});
    text.remove_prefix(stop + size);
  }
  lines.push_back({text, ""});
  return lines;
}

std::string Join(const std::vector<TextLine>& lines) {
  std::string text;
  for (const TextLine& line : lines) text.append(line.text).append(line.end);
  return text;
}

std::string_view UsualEnd(const std::vector<TextLine>& lines) {
  return std::ranges::max({std::string_view("\n"), std::string_view("\r\n"),
                           std::string_view("\r")},
                          {}, [&](std::string_view end) {
                            return std::ranges::count(lines, end,
                                                      &TextLine::end);
                          });
}

void CopyEnds(const std::vector<TextLine>& from, std::vector<TextLine>& to) {
  const std::string_view usual = UsualEnd(from);
  absl::flat_hash_map<absl::string_view, std::string_view> ends;
  for (const TextLine& line : from) ends.emplace(ToAbsl(line.text), line.end);
  for (TextLine& line : to) {
    const auto found = ends.find(ToAbsl(line.text));
    line.end =
        found == ends.end() || found->second.empty() ? usual : found->second;
  }
  // Lines may repeat, so those before and after the edit go by position.
  const auto copy_equal = [](auto old, auto old_stop, auto line, auto stop) {
    for (; old != old_stop && line != stop && old->text == line->text;
         ++old, ++line) {
      if (!old->end.empty()) line->end = old->end;
    }
  };
  copy_equal(from.rbegin(), from.rend(), to.rbegin(), to.rend());
  copy_equal(from.begin(), from.end(), to.begin(), to.end());
  to.back().end = "";
}

}  // namespace

std::string DecodeText(std::string_view bytes, const char* encoding) {
  const Decoded decoded = Decode(bytes, encoding);
  std::vector<TextLine> lines = SplitLines(decoded.text);
  for (TextLine& line : lines) line.end = "\n";
  lines.back().end = "";
  return Join(lines);
}

absl::StatusOr<std::string> EncodeLike(std::string_view original,
                                       const char* encoding,
                                       std::string_view text) {
  const Decoded old = Decode(original, encoding);
  const std::string_view mark = old.marked ? kByteOrderMark : "";
  if (EncodeAs(Cat(mark, old.text), old.encoding) != original) {
    return absl::FailedPreconditionError(
        Cat("saving would change bytes of it that are not ", old.encoding));
  }
  std::vector<TextLine> lines = SplitLines(text);
  CopyEnds(SplitLines(old.text), lines);
  if (auto bytes = EncodeAs(Cat(mark, Join(lines)), old.encoding))
    return *bytes;
  return absl::InvalidArgumentError(
      Cat("the file is in ", old.encoding,
          ", which lacks a character that you typed"));
}

}  // namespace wits
