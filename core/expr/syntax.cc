#include "core/expr/syntax.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"

#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {
namespace {

constexpr int kMostNesting = 64;
constexpr int kMostTokens = 1000;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

bool IsNameByte(char c) {
  return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0;
}

struct Token {
  enum class Kind : uint8_t { kEnd, kNumber, kSymbol, kName, kMark };

  Kind kind = Kind::kEnd;
  size_t offset = 0;
  std::string_view text;
};

QuotedText ReadQuoted(std::string_view text) {
  if (CurlyQuoteAt(text) != '\0') return ReadCurlyQuoted(text);
  const size_t close = text.find(text[0], 1);
  if (close == std::string_view::npos) return {};
  return {text.substr(1, close - 1), close + 1};
}

std::string_view HintFor(std::string_view token) {
  if (token == "!") return "; write 'not'";
  if (token == "&") return "; write 'and'";
  if (token == "|") return "; write 'or'";
  if (token == "=") return "; compare with ==";
  if (token == "?") return "; write if(condition, a, b)";
  return "";
}

// Recursive descent. After a mistake every token is the end, so all rules
// return. What needs room is kept out of line, so that the deepest expression
// fits the small stack of an engine's job thread.
class Parser {
 public:
  Parser(const ExprSpec& spec, Diagnostics& diagnostics)
      : spec_(spec), text_(spec.text), diagnostics_(diagnostics) {}

  std::optional<Syntax> Parse() {
    Advance();
    Syntax syntax;
    Or(syntax);
    if (token_.kind != Token::Kind::kEnd) Unexpected("an operator");
    if (failed_) return std::nullopt;
    return syntax;
  }

 private:
  // Each fills in `out`, which is new. That keeps its frame small.
  using Rule = void (Parser::*)(Syntax& out);

  void Fail(size_t offset, std::string message) {
    if (!std::exchange(failed_, true)) {
      diagnostics_.Error(spec_.PosAt(offset), std::move(message));
    }
    token_ = {};
  }

  void Unexpected(std::string_view wanted) {
    Fail(token_.offset,
         Cat("expected ", wanted, ", found ",
             token_.kind == Token::Kind::kEnd ? "the end of the expression"
                                              : Quoted(token_.text),
             SeesDecimalComma() ? kDecimalCommaHint : HintFor(token_.text)));
  }

  char At(size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }

  size_t SpaceAt(size_t offset) const {
    return absl::ascii_isspace(At(offset)) ? 1
                                           : OddSpaceAt(text_.substr(offset));
  }

  bool NameGoesOn() const {
    return IsNameByte(At(next_)) && SpaceAt(next_) == 0;
  }

  void Advance() {
    if (failed_) return;
    taken_end_ = next_;
    while (const size_t space = SpaceAt(next_)) next_ += space;
    const size_t start = next_;
    if (++tokens_ > kMostTokens) {
      return Fail(start, Cat("an expression may have ", kMostTokens,
                             " tokens; name its parts as derived facts"));
    }
    const Token::Kind kind = Scan();
    if (!failed_) token_ = {kind, start, text_.substr(start, next_ - start)};
  }

  Token::Kind Scan() {
    if (next_ == text_.size()) return Token::Kind::kEnd;
    const char first = text_[next_];
    if (first == '\'' || first == '"' ||
        CurlyQuoteAt(text_.substr(next_)) != '\0') {
      return ScanSymbol();
    }
    ++next_;
    if (IsDigit(first) || (first == '.' && IsDigit(At(next_)))) {
      while (NameGoesOn() || At(next_) == '.' ||
             (ToLower(At(next_ - 1)) == 'e' &&
              (At(next_) == '-' || At(next_) == '+'))) {
        ++next_;
      }
      return Token::Kind::kNumber;
    }
    if (IsNameByte(first)) {
      while (NameGoesOn()) ++next_;
      return Token::Kind::kName;
    }
    if (At(next_) == '=' &&
        std::string_view("<>=!").find(first) != std::string_view::npos) {
      ++next_;
    }
    return Token::Kind::kMark;
  }

  Token::Kind ScanSymbol() {
    const size_t length = ReadQuoted(text_.substr(next_)).length;
    if (length == 0) Fail(next_, "this quote is never closed");
    next_ += length;
    return Token::Kind::kSymbol;
  }

  // Whether the token is a comma with a digit on either side.
  bool SeesDecimalComma() const {
    return token_.text == "," && token_.offset > 0 &&
           IsDigit(At(token_.offset - 1)) && IsDigit(At(token_.offset + 1));
  }

  bool Sees(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [this](std::string_view word) {
      return EqualsIgnoringCase(token_.text, word);
    });
  }

  bool Accept(std::string_view word) {
    if (!Sees({word})) return false;
    Advance();
    return true;
  }

  [[gnu::noinline]] void Expect(std::string_view mark) {
    if (!Accept(mark)) Unexpected(Quoted(mark));
  }

  void Take(Syntax::Kind kind, Syntax& out) {
    out.kind = kind;
    out.offset = token_.offset;
    out.text = token_.text;
    if (kind == Syntax::Kind::kOperator)
      std::ranges::transform(out.text, out.text.begin(),
                             [](char c) { return ToLower(c); });
    Advance();
  }

  // The same, with what `out` was as its first part.
  [[gnu::noinline]] void TakeAround(Syntax::Kind kind, Syntax& out) {
    Syntax first = std::exchange(out, {});
    Take(kind, out);
    out.parts.push_back(std::move(first));
  }

  [[gnu::noinline]] void Deepen() {
    if (++depth_ <= kMostNesting) return;
    Fail(token_.offset, Cat("an expression may nest ", kMostNesting, " deep"));
  }

  void Nested(Rule rule, Syntax& out) {
    Deepen();
    if (!failed_) (this->*rule)(out);
    --depth_;
  }

  void Chain(std::initializer_list<std::string_view> operators, Rule operand,
             Syntax& out) {
    (this->*operand)(out);
    while (Sees(operators)) {
      TakeAround(Syntax::Kind::kOperator, out);
      (this->*operand)(out.parts.emplace_back());
    }
  }

  void Prefixed(Rule operand, Syntax& out) {
    Take(Syntax::Kind::kOperator, out);
    Nested(operand, out.parts.emplace_back());
  }

  void Or(Syntax& out) { Chain({"or"}, &Parser::And, out); }
  void And(Syntax& out) { Chain({"and"}, &Parser::Not, out); }
  void Not(Syntax& out) {
    return Sees({"not"}) ? Prefixed(&Parser::Not, out) : Comparison(out);
  }

  [[gnu::noinline]] bool SeesComparison() {
    return Sees({"<", "<=", ">", ">=", "==", "!="});
  }

  void Comparison(Syntax& out) {
    Sum(out);
    if (!SeesComparison() && !Sees({"in", "not"})) return;
    TakeAround(Syntax::Kind::kOperator, out);
    if (out.text == "not") {
      Expect("in");
      out.text = "not in";
    }
    Sum(out.parts.emplace_back());
    if (SeesComparison())
      Fail(token_.offset, "comparisons do not chain; join them with 'and'");
  }

  void Sum(Syntax& out) { Chain({"+", "-"}, &Parser::Product, out); }
  void Product(Syntax& out) { Chain({"*", "/", "%"}, &Parser::Signed, out); }
  void Signed(Syntax& out) {
    return Sees({"-", "+"}) ? Prefixed(&Parser::Signed, out) : Members(out);
  }

  void Members(Syntax& out) {
    const size_t begin = token_.offset;
    Primary(out);
    while (true) {
      out.begin = begin;
      out.end = taken_end_;
      if (!Accept(".")) return;
      if (token_.kind != Token::Kind::kName) Unexpected("a name after '.'");
      TakeAround(Syntax::Kind::kMember, out);
    }
  }

  void Primary(Syntax& out) {
    if (token_.kind == Token::Kind::kName &&
        !Sees({"and", "or", "not", "in"})) {
      Take(Syntax::Kind::kName, out);
      if (!Accept("(")) return;
      out.kind = Syntax::Kind::kCall;
      return Items(")", out.parts);
    }
    if (token_.kind == Token::Kind::kSymbol || !Sees({"(", "["}))
      return Literal(out);
    Take(Syntax::Kind::kList, out);
    const bool round = out.text == "(";
    Items(round ? ")" : "]", out.parts);
    if (round && out.parts.size() == 1) Unwrap(out);
  }

  [[gnu::noinline]] static void Unwrap(Syntax& list) {
    list = Syntax(std::move(list.parts[0]));
  }

  [[gnu::noinline]] void Literal(Syntax& out) {
    if (token_.kind == Token::Kind::kSymbol) {
      Take(Syntax::Kind::kSymbol, out);
      out.text = std::string(ReadQuoted(out.text).inside);
      return;
    }
    if (token_.kind != Token::Kind::kNumber) return Unexpected("a value");
    const std::optional<double> number = ParseSeconds(token_.text);
    if (!number || *number > kHuge) {
      Fail(token_.offset, Cat(Quoted(token_.text),
                              " is not a number, or a time like 2s or 500ms"));
    }
    Take(Syntax::Kind::kNumber, out);
    out.number = number.value_or(0);
  }

  void Items(std::string_view close, std::vector<Syntax>& items) {
    if (Accept(close)) return;
    // In `min(a, 0,5)` the spacing shows that the commas are of two kinds.
    std::optional<size_t> decimal;
    bool spaced = false;
    do {
      Nested(&Parser::Or, items.emplace_back());
      if (SeesDecimalComma()) decimal = token_.offset;
      spaced |= token_.text == "," && At(token_.offset + 1) == ' ';
    } while (Accept(","));
    if (decimal && spaced) WarnOfDecimalComma(*decimal);
    Expect(close);
  }

  [[gnu::noinline]] void WarnOfDecimalComma(size_t offset) {
    diagnostics_.Warning(
        spec_.PosAt(offset),
        Cat("this comma parts two numbers", kDecimalCommaHint));
  }

  const ExprSpec& spec_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  Token token_;
  size_t taken_end_ = 0;  // Of the token before that one.
  size_t next_ = 0;
  int depth_ = 0;
  int tokens_ = 0;
  bool failed_ = false;
};

}  // namespace

std::optional<Syntax> ParseExpression(const ExprSpec& spec,
                                      Diagnostics& diagnostics) {
  return Parser(spec, diagnostics).Parse();
}

bool IsIdentifier(std::string_view name) {
  return !name.empty() && !IsDigit(name[0]) &&
         std::ranges::all_of(name, IsNameByte);
}

}  // namespace wits
