#ifndef WITS_CORE_SCRIPTS_GROUP_READER_H_
#define WITS_CORE_SCRIPTS_GROUP_READER_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/rules/spec.h"
#include "core/scripts/tokenizer.h"

namespace wits {

// Reads the options, flags and entries of one response.
class GroupReader {
 public:
  // The arguments must outlive the reader. `sequels` counts the entries that
  // follow a `thensimple`, by their group's name.
  GroupReader(GroupSpec group, Tokenizer& tokens, ResponseSpec& spec,
              NameMap<int>& sequels, bool keeps_notes, Diagnostics& diagnostics)
      : tokens_(tokens),
        spec_(spec),
        sequels_(sequels),
        keeps_notes_(keeps_notes),
        diagnostics_(diagnostics),
        group_(std::move(group)) {}

  // Reads on to its '{' and says where that is, or else to its end.
  std::optional<SourcePos> ReadHead();
  // Within the braces: a flag, or an entry.
  void ReadItem(const Token& token);

  GroupSpec& group() { return group_; }

 private:
  bool ReadFlag(const Token& token);
  void ReadEntry(const Token& word);
  // Up to the end of the line or a `thensimple`, and returns whether the
  // latter.
  bool ReadOneEntry(const Token& word, EntrySpec& entry);
  void AddSequel(EntrySpec& entry, Duration delay, EntrySpec sequel);
  void MoveChoiceOptions(EntrySpec& from, EntrySpec& to);
  // False if `token` is no option.
  bool ReadOption(const Token& token, EntrySpec& entry);
  void Store(Delivery delivery, EntrySpec& entry);
  bool ReadTiming(const Token& token, Delivery& delivery);
  bool ReadEffect(const Token& token, Delivery& delivery);
  std::shared_ptr<const FollowUpSpec> ReadFollowUp(SourcePos pos);

  Tokenizer& tokens_;
  ResponseSpec& spec_;
  NameMap<int>& sequels_;
  bool keeps_notes_;
  Diagnostics& diagnostics_;
  GroupSpec group_;
  EntrySpec defaults_;  // From the options before the entries.
};

}  // namespace wits

#endif  // WITS_CORE_SCRIPTS_GROUP_READER_H_
