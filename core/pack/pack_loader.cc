#include "core/pack/pack_loader.h"

#include <cstdint>
#include <utility>

#include "absl/strings/str_split.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/expr/compiler.h"
#include "core/expr/declarations.h"
#include "core/pack/arena_reader.h"
#include "core/pack/brain_reader.h"
#include "core/pack/dialogue_expressions.h"
#include "core/pack/fact_reader.h"
#include "core/pack/option_reader.h"
#include "core/pack/path_text.h"
#include "core/scripts/script_reader.h"

namespace wits {
namespace {

constexpr size_t kMostConstants = 4096;

class ScriptCriteria : public CriterionCatalog {
 public:
  explicit ScriptCriteria(const ResponseProgram& program) : program_(program) {}

  const NameTable& names() const override { return program_.criterion_names(); }
  std::vector<FactId> FactsRead(uint32_t criterion) const override {
    return program_.FactsRead(criterion);
  }

 private:
  const ResponseProgram& program_;
};

std::string RevisionOf(const FileMap& files) {
  uint64_t hash = 0;
  for (const auto& [path, contents] : files)
    hash = Mix(hash, Hash(path), Hash(contents));
  return Cat(absl::Hex(hash, absl::kZeroPad16));
}

}  // namespace

PackLoader::PackLoader(FileSource& source, PackSpecs* kept)
    : pack_(new Pack),
      kept_(kept),
      files_(source, pack_->files_, diagnostics_),
      reader_(diagnostics_) {
  pack_->origin_.folder_name = source.FolderName();
}

LoadedPack PackLoader::LoadFolder() {
  if (ParseYamlFiles()) Load(MergeSections(trees_, reader_));
  return Finish();
}

LoadedPack PackLoader::LoadScript(const std::string& path) {
  pack_->name_ = ToUtf8(PathText(ToPath(path).stem())).value_or("");
  pack_->origin_.lone_script = path;
  Load({.scripts = {{path, {path}}}});
  return Finish();
}

bool PackLoader::ParseYamlFiles() {
  const auto files = files_.ReadYaml();
  if (!files) return false;
  ValueCounter values;
  for (const PackFiles::File* file : *files) {
    const auto& [path, contents] = *file;
    const YamlNode& tree =
        trees_.emplace_back(ParseYaml(path, contents, diagnostics_));
    if (!tree.is_map() && !tree.is_empty()) NoteUnread(contents);
    if (!values.Admit(tree, diagnostics_)) return false;
  }
  return true;
}

void PackLoader::NoteUnread(std::string_view text) {
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" \t\n:,{}[]'\""),
                      absl::SkipEmpty())) {
    unread_words_.Intern({word.data(), word.size()});
  }
  lacks_script_ |= unread_words_.Contains("scripts");
}

void PackLoader::Load(const Sections& sections) {
  if (sections.name != nullptr)
    pack_->name_ = reader_.Text(*sections.name).text;
  if (sections.version != nullptr)
    pack_->version_ = reader_.Text(*sections.version).text;
  ArchetypeReader archetypes(sections, reader_);
  ReadFacts(sections, archetypes);
  ReadNpcs(sections, archetypes);
  ReadDialogue(sections);
  if (kept_ != nullptr)
    *kept_ = {facts_, relations_, npcs_, responses_, rule_conditions_};
  Compile(archetypes);
  Describe();
}

void PackLoader::ReadFacts(const Sections& sections,
                           ArchetypeReader& archetypes) {
  for (const YamlNode* node : sections.constants) {
    if (constants_.size() == kMostConstants) {
      diagnostics_.Error(node->key.pos,
                         Cat("a pack may have ", kMostConstants, " constants"));
      break;
    }
    constants_.push_back(ReadConstant(*node, reader_));
  }
  archetypes.OverrideConstants(constants_);
  reader_.UseConstants(constants_);
  for (const YamlNode* node : sections.world)
    facts_.push_back(ReadFact(*node, Scope::kWorld, reader_));
  for (const YamlNode* node : sections.facts)
    facts_.push_back(ReadFact(*node, Scope::kEntity, reader_));
  for (const YamlNode* node : sections.relations)
    relations_.push_back(ReadRelation(*node, reader_));
  if (sections.up == nullptr || EqualsIgnoringCase(sections.up->text, "z"))
    return;
  if (!EqualsIgnoringCase(sections.up->text, "y"))
    reader_.Expected(*sections.up, "z or y");
  ground_axis_ = 2;
}

void PackLoader::ReadNpcs(const Sections& sections,
                          ArchetypeReader& archetypes) {
  EffectsReader effects(reader_, facts_, constants_);
  BrainReader brains(effects);
  for (const YamlNode* node : sections.behaviors)
    npcs_.behaviors.push_back(ReadBehavior(*node, effects));
  for (const YamlNode* node : sections.tactics)
    npcs_.tactics.push_back(ReadTactic(*node, effects));
  for (const YamlNode* node : sections.arenas)
    npcs_.arenas.push_back(ReadArena(*node, reader_));
  for (const YamlNode* node : sections.brains)
    npcs_.brains.push_back(brains.ReadBrain(*node));
  npcs_.archetypes = archetypes.ReadSpecs(brains);
}

void PackLoader::ReadDialogue(const Sections& sections) {
  responses_.speech = ReadSpeech(sections.speech, reader_);
  ScriptReader scripts(responses_, diagnostics_);
  if (kept_ != nullptr) scripts.ServeAuthor();
  for (const Word& path : sections.scripts)
    lacks_script_ |= !files_.ReadScript(path, scripts);
  rule_conditions_ = ReadRules(sections, files_, reader_, responses_);
}

void PackLoader::Compile(ArchetypeReader& archetypes) {
  Schema& schema = pack_->schema_ =
      Schema(archetypes.names(), archetypes.bases());
  ExprCompiler compiler(schema, pack_->expressions_, diagnostics_);
  schema.set_ground_axis(ground_axis_);
  pack_->expressions_.names = NamesIn(npcs_);
  DeclareFacts(facts_, compiler);
  DeclareRelations(relations_, compiler);
  DeclareConstants(constants_, compiler);
  archetypes.SetDefaults(facts_, schema);
  pack_->responses_ =
      ResponseProgram::Compile(std::move(responses_), schema, diagnostics_);
  const ScriptCriteria criteria(pack_->responses_);
  compiler.CompileFacts(criteria);
  pack_->rule_conditions_ = CompileRuleConditions(rule_conditions_, compiler);
  pack_->npcs_ = CompileNpcs(npcs_, compiler);
}

void PackLoader::Describe() {
  pack_->revision_ = RevisionOf(pack_->files_);
  pack_->counts_ = {
      {"rules", pack_->responses_.rule_count()},
      {"responses", pack_->responses_.group_count()},
      {"criteria", pack_->responses_.criterion_names().size()},
      {"facts", facts_.size()},
      {"relations", relations_.size()},
      {"constants", constants_.size()},
      {"behaviors", npcs_.behaviors.size()},
      {"tactics", npcs_.tactics.size()},
      {"brains", npcs_.brains.size()},
      {"arenas", npcs_.arenas.size()},
      {"archetypes", npcs_.archetypes.size()},
      {"files", pack_->files_.size()},
  };
}

LoadedPack PackLoader::Finish() {
  if (diagnostics_.errors() == 0) return {pack_, std::move(diagnostics_)};
  // A name is not a further mistake if a file that could not be read may define
  // it.
  diagnostics_.EraseIf([&](const Diagnostic& each) {
    const Topic& topic = each.topic;
    return topic.missing != Topic::Missing::kNothing &&
           (unread_words_.Contains(topic.name) ||
            (lacks_script_ && topic.missing == Topic::Missing::kCriterion));
  });
  return {nullptr, std::move(diagnostics_)};
}

}  // namespace wits
