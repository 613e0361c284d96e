#include "core/pack/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "absl/strings/ascii.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/pack/yaml_repairs.h"

namespace wits {
namespace {

using Kind = YamlNode::Kind;

constexpr size_t kMostDepth = 64;
constexpr size_t kMostCopiedValues = 250'000;

// Thrown through the parser, which has no other way to be stopped.
struct Refusal {
  SourcePos pos;
  std::string message;
};

Refusal TooDeep(SourcePos pos) {
  return {pos, Cat("YAML may nest ", kMostDepth, " levels deep")};
}

size_t Height(const YamlNode& node) {
  size_t height = 0;
  for (const YamlNode& child : node.children)
    height = std::max(height, Height(child) + 1);
  return height;
}

// YAML trims only plain spaces from a bare value.
std::string Decoded(std::string_view bytes, bool quoted) {
  const std::string text = ToUtf8(bytes).value_or("");
  return Composed(quoted ? text : TrimAllSpaces(text));
}

// Finds what the parser would misread, or would take gigabytes to refuse.
std::optional<Refusal> Screen(std::string_view file,
                              std::string_view contents) {
  constexpr int kMostOpenBrackets = 10'000;  // Generous, as text may hold some.
  SourcePos pos{file};
  int open = 0;
  for (const char c : contents) {
    if (c >= 0 && c < ' ' && c != '\n' && c != '\t') {
      return Refusal{pos, Cat("control character ", int{c},
                              "; save the file as UTF-8 text")};
    }
    open = std::max(
        0, open + int{c == '[' || c == '{'} - int{c == ']' || c == '}'});
    if (open > kMostOpenBrackets) return TooDeep(pos);
    pos = c == '\n' ? SourcePos{file, pos.line + 1}
                    : SourcePos{file, pos.line, pos.column + 1};
  }
  return std::nullopt;
}

// A bracket that starts a line might turn out to be a key, so the parser holds
// every token until it closes: hundreds of bytes for each one of a file that is
// all within {}. After this mark it cannot be a key.
constexpr std::string_view kDocumentMark = "--- ";

// Where to put that mark: the start of the line that opens such a file.
struct OuterBracket {
  size_t offset = 0;
  int line = 0;  // From 0, as the parser counts.
};

std::optional<OuterBracket> FindOuterBracket(std::string_view contents) {
  for (OuterBracket at; at.offset < contents.size(); ++at.line) {
    const size_t end =
        std::min(contents.find('\n', at.offset), contents.size());
    std::string_view line = contents.substr(at.offset, end - at.offset);
    line = Trim(line.substr(0, line.find('#')));
    if (line.starts_with('{') || line.starts_with('[')) return at;
    if (!line.empty() && line != "---") break;
    at.offset = end + 1;
  }
  return std::nullopt;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view file, std::string_view contents,
              Diagnostics& diagnostics)
      : file_(file),
        contents_(contents),
        diagnostics_(diagnostics),
        bracket_(FindOuterBracket(contents)) {
    for (size_t i = 0; i < contents.size(); ++i) {
      if (contents[i] == '\n') line_starts_.push_back(i + 1);
    }
  }

  // What to give the parser.
  std::string Input() const {
    // It lets a quote go unclosed if the file ends with a line break.
    std::string input = HideQuestionMarks(Cat(contents_, "\n#"));
    if (bracket_) input.insert(bracket_->offset, kDocumentMark);
    return input;
  }

  YamlNode TakeRoot() { return std::move(root_); }

  Refusal Explain(const YAML::Exception& error) const {
    if (LatestQuoteRunsOn())
      return {latest_, "invalid YAML: this quote is never closed on its line"};
    SourcePos pos = PosOf(error.mark);
    // What is never closed is only noticed at the end of the file.
    if (static_cast<size_t>(error.mark.pos) >=
        contents_.size() + (bracket_ ? kDocumentMark.size() : 0)) {
      pos =
          !open_.empty() && open_.back().flow ? open_.back().node.pos : latest_;
    }
    const std::string_view rest = From({file_, pos.line});
    return {pos,
            ExplainSyntaxError(error.msg, rest.substr(0, rest.find('\n')))};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    const SourcePos pos = PosOf(mark);
    const bool marked =
        From(pos).starts_with("---") || (IsShifted(mark) && mark.column == 0);
    if (++documents_ > 1 && !marked) {
      throw Refusal{
          pos,
          "this does not belong to what is above it; check the indentation"};
    }
    document_ = pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Add({.pos = PosOf(mark)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const SourcePos pos = PosOf(mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      diagnostics_.Error(
          pos, "this alias is inside its own anchor, so it would never end");
      return Add({.kind = Kind::kBroken, .pos = pos}, YAML::NullAnchor);
    }
    if (open_.size() + Height(found->second) > kMostDepth) throw TooDeep(pos);
    Add(Copy(found->second, pos), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag,
                YAML::anchor_t anchor, const std::string& value) override {
    YamlNode node{.kind = Kind::kScalar,
                  .quoted = tag != "?",
                  .pos = PastAnchor(PosOf(mark))};
    node.text = RestoreQuestionMarks(
        IsAscii(value) ? value : Decoded(value, node.quoted));
    if (IsTagged(node.pos, tag)) node.kind = Kind::kBroken;
    if (From(node.pos).starts_with('"') || From(node.pos).starts_with('\''))
      ++node.pos.column;
    node.verbatim = IsVerbatim(node);
    WarnOfCutText(node);
    WarnOfMisreadText(node, diagnostics_);
    Add(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag,
                       YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(Kind::kList, PosOf(mark), tag, anchor,
         style == YAML::EmitterStyle::Flow);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag,
                  YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(Kind::kMap, PosOf(mark), tag, anchor,
         style == YAML::EmitterStyle::Flow);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct Collection {
    YamlNode node;
    YAML::anchor_t anchor;
    bool flow;
    std::optional<YamlNode> key;  // Of the value that comes next.
  };

  bool IsShifted(const YAML::Mark& mark) const {
    return bracket_ && mark.line == bracket_->line;
  }

  SourcePos PosOf(YAML::Mark mark) const {
    if (IsShifted(mark)) mark.column -= static_cast<int>(kDocumentMark.size());
    const int last = static_cast<int>(line_starts_.size()) - 1;
    if (mark.line > last)
      return {file_, last + 1,
              static_cast<int>(contents_.size() - line_starts_.back()) + 1};
    return {file_, std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
  }

  // The file from `pos` on.
  std::string_view From(SourcePos pos) const {
    const size_t line = pos.line - 1;
    if (line >= line_starts_.size()) return "";
    return contents_.substr(
        std::min(contents_.size(), line_starts_[line] + pos.column - 1));
  }

  SourcePos PastAnchor(SourcePos pos) const {
    const std::string_view rest = From(pos);
    if (!rest.starts_with('&')) return pos;
    const size_t value =
        rest.find_first_not_of(" \t", rest.find_first_of(" \t\n"));
    if (value != std::string_view::npos) pos.column += static_cast<int>(value);
    return pos;
  }

  // Such a quote ends at the next one, so the parser fails far from the slip.
  bool LatestQuoteRunsOn() const {
    if (latest_.column == 1) return false;
    std::string_view rest = From({file_, latest_.line, latest_.column - 1});
    rest = rest.substr(0, rest.find('\n'));
    return (rest.starts_with('"') || rest.starts_with('\'')) &&
           rest.rfind(rest[0]) == 0;
  }

  bool IsVerbatim(const YamlNode& node) const {
    return From(node.pos).starts_with(node.text) &&
           node.text.find('\n') == std::string::npos;
  }

  // In `We are #1` the last word is a comment.
  void WarnOfCutText(const YamlNode& node) {
    if (node.quoted || !node.verbatim || node.text.empty() ||
        !absl::ascii_isalpha(node.text.back())) {
      return;
    }
    const std::string_view rest = From(node.pos).substr(node.text.size());
    if (rest.size() > 2 && rest.starts_with(" #") &&
        absl::ascii_isdigit(rest[2])) {
      diagnostics_.Warning(node.pos,
                           Cat("' #' starts a comment, so this is only ",
                               Quoted(node.text), "; put the text in quotes"),
                           {"cut-by-comment", node.text});
    }
  }

  // The parser gives the tag "?" to what is plain and "!" to what is in quotes,
  // but also to `! hurt`.
  bool IsTagged(SourcePos pos, const std::string& tag) {
    if (tag == "?" || (tag == "!" && !From(pos).starts_with('!'))) return false;
    diagnostics_.Error(pos,
                       "YAML reads ! as a tag; write 'not' in a condition, and "
                       "put other text in quotes");
    return true;
  }

  YamlNode Copy(const YamlNode& node, SourcePos pos) {
    copied_ += CountValues(node);
    if (copied_ > kMostCopiedValues) {
      throw Refusal{pos, Cat("the anchors and aliases of a file may expand to ",
                             kMostCopiedValues, " values")};
    }
    return node;
  }

  void Open(Kind kind, SourcePos pos, const std::string& tag,
            YAML::anchor_t anchor, bool flow) {
    if (open_.size() == kMostDepth) throw TooDeep(pos);
    if (tag != "!") IsTagged(pos, tag);
    open_.push_back({{.kind = kind, .pos = pos}, anchor, flow});
  }

  void Close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    if (closed.flow) {
      RejoinCalls(closed.node);
      for (YamlNode& child : closed.node.children)
        child.verbatim = child.verbatim && IsVerbatim(child);
    }
    if (closed.node.is_map()) SettleKeys(closed.node, diagnostics_);
    Add(std::move(closed.node), closed.anchor);
  }

  void Add(YamlNode node, YAML::anchor_t anchor) {
    if (node.is_scalar()) latest_ = node.pos;
    if (anchor != YAML::NullAnchor) anchors_[anchor] = Copy(node, node.pos);
    if (open_.empty()) return SetRoot(std::move(node));
    Collection& parent = open_.back();
    if (parent.node.is_map() && !parent.key) {
      parent.key = std::move(node);
      return;
    }
    if (parent.key) GiveKey(*std::exchange(parent.key, std::nullopt), node);
    parent.node.children.push_back(std::move(node));
  }

  void GiveKey(YamlNode key, YamlNode& value) {
    if (key.text.size() > kLongestName) {
      diagnostics_.Error(key.pos,
                         Cat("a key may be ", kLongestName, " bytes long"));
    } else if (key.is_scalar() && !key.text.empty()) {
      value.key = {std::move(key.text), key.pos};
    } else if (key.kind != Kind::kBroken) {
      diagnostics_.Error(key.pos,
                         "a key must be a name; put null and ~ in quotes");
    }
    if (value.is_empty()) {
      value.pos = key.pos;        // The parser points at whatever follows.
      value.quoted = key.quoted;  // For RejoinCalls.
    }
  }

  void SetRoot(YamlNode node) {
    if (root_.is_empty()) {
      root_ = std::move(node);
    } else if (!node.is_empty()) {
      throw Refusal{document_,
                    "a file holds one YAML document; remove this '---', or "
                    "start another file"};
    }
  }

  std::string_view file_;
  std::string_view contents_;
  Diagnostics& diagnostics_;
  const std::optional<OuterBracket> bracket_;
  std::vector<size_t> line_starts_ = {0};
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  size_t copied_ = 0;
  size_t documents_ = 0;
  SourcePos document_{file_};
  SourcePos latest_{file_};  // Of the last scalar.
  YamlNode root_{.pos = {file_}};
};

}  // namespace

size_t CountValues(const YamlNode& node) {
  size_t count = 1 + (node.key.text.size() + node.text.size()) / sizeof node;
  for (const YamlNode& child : node.children) count += CountValues(child);
  return count;
}

bool ValueCounter::Admit(const YamlNode& file, Diagnostics& diagnostics) {
  constexpr size_t kMostValues = 4'000'000;
  values_ += CountValues(file);
  if (values_ <= kMostValues) return true;
  diagnostics.Error({file.pos.file},
                    Cat("a pack's YAML may hold ", kMostValues, " values"));
  return false;
}

YamlNode ParseYaml(std::string_view file, std::string_view contents,
                   Diagnostics& diagnostics) {
  std::optional<Refusal> refusal = Screen(file, contents);
  if (!refusal) {
    TreeBuilder builder(file, contents, diagnostics);
    std::istringstream stream(builder.Input());
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(builder)) {
      }
      return builder.TakeRoot();
    } catch (const YAML::Exception& error) {
      refusal = builder.Explain(error);
    } catch (const Refusal& thrown) {
      refusal = thrown;
    }
  }
  diagnostics.Error(refusal->pos, refusal->message);
  return {.kind = Kind::kBroken, .pos = refusal->pos};
}

}  // namespace wits
