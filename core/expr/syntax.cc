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
// return.
class Parser {
 public:
  Parser(const ExprSpec& spec, Diagnostics& diagnostics)
      : spec_(spec), text_(spec.text), diagnostics_(diagnostics) {}

  std::optional<Syntax> Parse() {
    Advance();
    Syntax syntax = Or();
    if (token_.kind != Token::Kind::kEnd) Unexpected("an operator");
    if (failed_) return std::nullopt;
    return syntax;
  }

 private:
  using Rule = Syntax (Parser::*)();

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

  void Expect(std::string_view mark) {
    if (!Accept(mark)) Unexpected(Quoted(mark));
  }

  Syntax Take(Syntax::Kind kind) {
    Syntax syntax{kind, token_.offset,
                  kind == Syntax::Kind::kOperator ? ToLower(token_.text)
                                                  : std::string(token_.text)};
    Advance();
    return syntax;
  }

  Syntax Nested(Rule rule) {
    if (++depth_ > kMostNesting) {
      Fail(token_.offset,
           Cat("an expression may nest ", kMostNesting, " deep"));
    }
    Syntax syntax = failed_ ? Syntax() : (this->*rule)();
    --depth_;
    return syntax;
  }

  Syntax Chain(std::initializer_list<std::string_view> operators,
               Rule operand) {
    Syntax left = (this->*operand)();
    while (Sees(operators)) {
      Syntax joined = Take(Syntax::Kind::kOperator);
      joined.parts.push_back(std::move(left));
      joined.parts.push_back((this->*operand)());
      left = std::move(joined);
    }
    return left;
  }

  Syntax Prefixed(Rule operand) {
    Syntax syntax = Take(Syntax::Kind::kOperator);
    syntax.parts.push_back(Nested(operand));
    return syntax;
  }

  Syntax Or() { return Chain({"or"}, &Parser::And); }
  Syntax And() { return Chain({"and"}, &Parser::Not); }
  Syntax Not() { return Sees({"not"}) ? Prefixed(&Parser::Not) : Comparison(); }

  Syntax Comparison() {
    Syntax left = Sum();
    if (!Sees({"<", "<=", ">", ">=", "==", "!=", "in", "not"})) return left;
    Syntax comparison = Take(Syntax::Kind::kOperator);
    if (comparison.text == "not") {
      Expect("in");
      comparison.text = "not in";
    }
    comparison.parts.push_back(std::move(left));
    comparison.parts.push_back(Sum());
    if (Sees({"<", "<=", ">", ">=", "==", "!="})) {
      Fail(token_.offset, "comparisons do not chain; join them with 'and'");
    }
    return comparison;
  }

  Syntax Sum() { return Chain({"+", "-"}, &Parser::Product); }
  Syntax Product() { return Chain({"*", "/"}, &Parser::Signed); }
  Syntax Signed() {
    return Sees({"-", "+"}) ? Prefixed(&Parser::Signed) : Members();
  }

  Syntax Members() {
    const size_t begin = token_.offset;
    const auto with_extent = [&](Syntax syntax) {
      syntax.begin = begin;
      syntax.end = taken_end_;
      return syntax;
    };
    Syntax owner = with_extent(Primary());
    while (Accept(".")) {
      if (token_.kind != Token::Kind::kName) Unexpected("a name after '.'");
      Syntax member = Take(Syntax::Kind::kMember);
      member.parts.push_back(std::move(owner));
      owner = with_extent(std::move(member));
    }
    return owner;
  }

  Syntax Primary() {
    if (token_.kind == Token::Kind::kNumber) return Number();
    if (token_.kind == Token::Kind::kSymbol) {
      Syntax symbol = Take(Syntax::Kind::kSymbol);
      symbol.text = std::string(ReadQuoted(symbol.text).inside);
      return symbol;
    }
    if (token_.kind == Token::Kind::kName &&
        !Sees({"and", "or", "not", "in"})) {
      Syntax name = Take(Syntax::Kind::kName);
      if (Accept("(")) {
        name.kind = Syntax::Kind::kCall;
        name.parts = Items(")");
      }
      return name;
    }
    if (Sees({"(", "["})) {
      Syntax list = Take(Syntax::Kind::kList);
      const bool round = list.text == "(";
      list.parts = Items(round ? ")" : "]");
      if (round && list.parts.size() == 1) return std::move(list.parts[0]);
      return list;
    }
    Unexpected("a value");
    return {};
  }

  Syntax Number() {
    const std::optional<double> number = ParseSeconds(token_.text);
    if (!number || *number > kHuge) {
      Fail(token_.offset, Cat(Quoted(token_.text),
                              " is not a number, or a time like 2s or 500ms"));
    }
    Syntax syntax = Take(Syntax::Kind::kNumber);
    syntax.number = number.value_or(0);
    return syntax;
  }

  std::vector<Syntax> Items(std::string_view close) {
    std::vector<Syntax> items;
    if (Accept(close)) return items;
    // In `min(a, 0,5)` the spacing shows that the commas are of two kinds.
    std::optional<size_t> decimal;
    bool spaced = false;
    do {
      items.push_back(Nested(&Parser::Or));
      if (SeesDecimalComma()) decimal = token_.offset;
      spaced |= token_.text == "," && At(token_.offset + 1) == ' ';
    } while (Accept(","));
    if (decimal && spaced) {
      diagnostics_.Warning(
          spec_.PosAt(*decimal),
          Cat("this comma parts two numbers", kDecimalCommaHint));
    }
    Expect(close);
    return items;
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
