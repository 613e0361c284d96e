#include "core/json/typescript.h"

#include "core/base/text.h"

namespace wits {

std::string TypeScript::Declare(std::string_view name,
                                const std::string& declaration) {
  const std::string& first =
      declarations_.emplace(name, declaration).first->second;
  if (first != declaration) {
    status_.Update(absl::AlreadyExistsError(
        Cat("two types have one name:\n", first, declaration)));
  }
  return std::string(name);
}

std::string TypeScript::Alias(std::string_view name, std::string_view type) {
  return Declare(name, Cat("export type ", name, " = ", type, ";\n"));
}

std::string TypeScript::Words(std::string_view name,
                              std::span<const std::string_view> words) {
  std::string type;
  for (const std::string_view word : words)
    type += Cat(type.empty() ? "" : " | ", "\"", word, "\"");
  return Alias(name, type);
}

std::string TypeScript::Interface(std::string_view name,
                                  std::span<const Member> members) {
  std::string declaration = Cat("export interface ", name, " {\n");
  for (const Member& member : members) {
    declaration +=
        Cat("  ", member.key, member.is_optional && is_read_ ? "?: " : ": ",
            member.type, ";\n");
  }
  return Declare(name, declaration + "}\n");
}

absl::StatusOr<std::string> TypeScript::Declarations() const {
  if (!status_.ok()) return status_;
  std::string text;
  for (const auto& [name, declaration] : declarations_)
    text += "\n" + declaration;
  return text;
}

}  // namespace wits
