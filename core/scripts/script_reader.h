#ifndef WITS_CORE_SCRIPTS_SCRIPT_READER_H_
#define WITS_CORE_SCRIPTS_SCRIPT_READER_H_

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"

#include "core/base/diagnostics.h"
#include "core/rules/spec.h"
#include "core/scripts/tokenizer.h"

namespace wits {

struct ScriptFile {
  std::string_view name;  // Must outlive the spec, whose positions use it.
  std::string_view contents;
};

// Finds the files that one root script includes.
class ScriptFiles {
 public:
  virtual ~ScriptFiles() = default;

  // `path` is as an #include wrote it: relative to the root's `scripts` folder,
  // in any letter case. One file always has one name, and its contents last as
  // long as this object. The message of NotFound becomes a warning at the
  // #include, and that of any other status an error.
  virtual absl::StatusOr<ScriptFile> Open(std::string_view path) = 0;
};

// Reads Valve response scripts into a spec.
class ScriptReader {
 public:
  // `spec.speech` must be final. Both arguments must outlive the reader.
  ScriptReader(ResponseSpec& spec, Diagnostics& diagnostics)
      : spec_(spec), diagnostics_(diagnostics) {}

  // Adds what only an author needs, and takes time: warnings of unknown names
  // offer the nearest one, and the comment after an entry becomes its note.
  void ServeAuthor() { serves_author_ = true; }

  const std::string& encoding() const { return spec_.speech.encoding; }

  // Reads `root` and all that it includes. It may use the names that earlier
  // roots defined, and no file is read twice.
  void Read(const ScriptFile& root, ScriptFiles& files);

 private:
  // A rule whose closing brace has not been reached.
  struct RuleDraft {
    RuleSpec rule;
    std::string contexts;
    SourcePos contexts_pos;
    bool valid = true;
  };

  // A response, which with criteria of its own is a rule as well.
  struct ResponseDraft {
    RuleDraft own;  // Without the criteria of the responses around it.
    uint32_t group = 0;
    uint32_t outer = kNoIndex;  // The draft that it is nested in.
    bool has_criteria = false;
    bool has_nested = false;
  };

  // The names of criteria, or of groups.
  struct Known {
    // kNoIndex if it has none.
    uint32_t Find(std::string_view name) const {
      const uint32_t place = names.Find(name);
      return place == kNoIndex ? kNoIndex : indexes[place];
    }
    // Returns the index of the first that has the name.
    uint32_t Add(std::string_view name, uint32_t index) {
      const uint32_t place = names.Intern(name);
      if (place == indexes.size()) indexes.push_back(index);
      return indexes[place];
    }

    std::string_view kind;
    NameTable names;
    std::vector<uint32_t> indexes;  // By name.
  };

  // Reported at the end of a root, when it is known what came later.
  struct Unknown {
    const Known* among;
    Word name;
    std::string discarded;  // The rule that is lost with it, quoted.
  };

  void Open(const ScriptFile& file);
  void ReadStatement(const Token& keyword, ScriptFiles& files);
  void ReadInclude(ScriptFiles& files);
  void ReadEnumeration();
  void ReadNamedCriterion();
  CriterionSpec ReadCriterion(Word name);
  void ReadMembers(SourcePos opening, CriterionSpec& criterion);
  void ReadConceptPriority();
  void ReadRule();
  bool ReadRuleFlag(const Token& token, RuleSpec& rule);
  void ReadRulePart(const Token& token, RuleDraft& draft);
  void ReadNames(const Known& known, std::vector<uint32_t>& indexes,
                 RuleDraft& draft);
  void NoteUnknown(const Known& among, const Token& name,
                   std::string discarded = "");
  void ReportUnknown();
  void FinishRule(RuleDraft draft);

  // In script_responses.cc.
  void ReadResponse();
  // Adds it to `drafts`, and then those that are nested in it.
  void ReadResponseBody(GroupSpec group, uint32_t outer, int depth,
                        std::vector<ResponseDraft>& drafts);
  void ReadNestedResponse(const Token& keyword, GroupSpec& around,
                          uint32_t outer, int depth,
                          std::vector<ResponseDraft>& drafts);
  void NameGroup(const ResponseDraft& draft);
  void InheritCriteria(const RuleDraft& outer, RuleDraft& draft);
  void SpeakEachLineOnce(size_t first_group);

  // Takes the '{' after a name, or else fails the file.
  bool Opens(std::string_view kind, const Word& name);

  Tokenizer& tokens() { return open_.back(); }

  ResponseSpec& spec_;
  Diagnostics& diagnostics_;
  std::deque<Tokenizer> open_;  // Each file includes the next.
  absl::flat_hash_set<std::string> opened_;
  Known criteria_{"criterion"};
  Known groups_{"response"};
  std::vector<Unknown> unknown_;
  NameMap<int> sequels_;  // As GroupReader counts them.
  size_t items_ = 0;
  bool is_source2_ = false;  // Some response of this root has criteria.
  bool serves_author_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_SCRIPTS_SCRIPT_READER_H_
