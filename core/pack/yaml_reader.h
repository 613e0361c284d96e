#ifndef WITS_CORE_PACK_YAML_READER_H_
#define WITS_CORE_PACK_YAML_READER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/expr/spec.h"
#include "core/pack/yaml_tree.h"

namespace wits {

// The numbers that a key accepts, both ends included.
struct Bounds {
  double least = -kHuge;
  double most = kHuge;
};

inline constexpr Bounds kNotNegative = {.least = 0};

// Gives YAML values their types. Each call reports a value that does not fit,
// and returns nothing (an empty word, list or expression) for it.
class YamlReader {
 public:
  explicit YamlReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  // From now on a number or a time may be the name of one of `constants`, which
  // must outlive the reader.
  void UseConstants(std::span<const ConstantSpec> constants);

  // Any scalar but an empty one, as written.
  Word Text(const YamlNode& node);
  // A list of texts, or just one.
  std::vector<Word> Texts(const YamlNode& node);
  ExprSpec Expression(const YamlNode& node);
  std::optional<bool> Bool(const YamlNode& node);
  std::optional<double> Number(const YamlNode& node, Bounds bounds = {});
  std::optional<uint32_t> Count(const YamlNode& node, uint32_t least = 0,
                                uint32_t most = INT32_MAX);
  std::optional<Seconds> Time(const YamlNode& node);
  // A time, or `[least, most]`.
  std::optional<Duration> TimeRange(const YamlNode& node);
  // [x, y, z], or [x, y].
  std::optional<Position> Point(const YamlNode& node);

  // As Number (of at least `least`), Count and Time, but each takes an
  // expression too. So does a constant that archetypes override.
  std::optional<NumberSpec> NumberOrExpression(const YamlNode& node,
                                               double least = 0);
  std::optional<NumberSpec> CountOrExpression(const YamlNode& node,
                                              uint32_t least);
  std::optional<NumberSpec> TimeOrExpression(const YamlNode& node);
  // A Point becomes the expression that gives it.
  ExprSpec ExpressionOrPosition(const YamlNode& node);

  // Unless in quotes, `true` is a bool and `2` or `2s` a number. All else is
  // text.
  std::optional<Literal> Scalar(const YamlNode& node);
  // As Scalar, or a Point.
  std::optional<Literal> ScalarOrPoint(const YamlNode& node);
  // As that, but the name of a constant number stands for it.
  std::optional<Literal> ScalarOrConstant(const YamlNode& node);
  bool NamesConstant(const YamlNode& node) const {
    return node.is_scalar() && !node.quoted &&
           constant_names_.Contains(node.text);
  }

  // The items of a list. Any other value is a list of one, or of none if empty.
  static std::span<const YamlNode> List(const YamlNode& node);
  // The entries of a map whose keys the author chooses. Empty means none.
  std::span<const YamlNode> Map(const YamlNode& node);

  // Reports "'KEY' must be WHAT, not VALUE", unless `node` is broken.
  void Expected(const YamlNode& node, std::string_view what,
                std::string_view hint = "");

  Diagnostics& diagnostics() { return diagnostics_; }

 private:
  bool IsExpression(const YamlNode& node) const;
  std::optional<double> ConstantNumber(const YamlNode& node,
                                       std::string_view what);

  Diagnostics& diagnostics_;
  NameTable constant_names_;
  std::span<const ConstantSpec> constants_;
};

// A map with fixed keys:
//
//   const Fields fields(reader, node, "a modifier", {"when", "weight"});
//   fields.Read("when", modifier.when);
//   fields.Read("weight", modifier.weight, kNotNegative);
//
// Other keys are reported. One that misspells a key then stands in for it, so
// that one slip gives one error.
class Fields {
 public:
  // `node` may be empty. All the texts must outlive the fields.
  Fields(YamlReader& reader, const YamlNode& node, std::string_view what,
         const std::vector<std::string_view>& keys);

  // Null if `key` is absent.
  const YamlNode* Find(std::string_view key) const;
  // Also reports that it is absent, unless another mistake may be why.
  const YamlNode* Require(std::string_view key) const;

  // As YamlReader's; an absent key gives nothing.
  std::span<const YamlNode> List(std::string_view key) const;
  std::span<const YamlNode> Map(std::string_view key) const;

  // Each leaves `out` alone if the key is absent or its value wrong.
  void Read(std::string_view key, Word& out) const;
  void Read(std::string_view key, std::string& out) const;
  void Read(std::string_view key, std::vector<Word>& out) const;
  void Read(std::string_view key, ExprSpec& out) const;
  void Read(std::string_view key, bool& out) const;
  void Read(std::string_view key, float& out, Bounds bounds = {}) const;
  void Read(std::string_view key, uint32_t& out, uint32_t least = 0) const;
  void Read(std::string_view key, NumberSpec& out) const;  // At least 0.
  void Read(std::string_view key, Seconds& out) const;
  void Read(std::string_view key, Duration& out) const;
  void Read(std::string_view key, std::optional<Duration>& out) const;

 private:
  void ReportUnknown(const YamlNode& entry,
                     const std::vector<std::string_view>& keys);

  YamlReader& reader_;
  const YamlNode& node_;
  std::string_view what_;
  std::vector<std::pair<std::string_view, const YamlNode*>> found_;
  bool understood_ = true;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_YAML_READER_H_
