#ifndef WITS_CORE_PACK_PACK_LOADER_H_
#define WITS_CORE_PACK_PACK_LOADER_H_

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/brain/compile.h"
#include "core/expr/spec.h"
#include "core/pack/archetype_reader.h"
#include "core/pack/dialogue_reader.h"
#include "core/pack/pack.h"
#include "core/pack/pack_files.h"
#include "core/pack/pack_specs.h"
#include "core/pack/sections.h"
#include "core/pack/yaml_reader.h"
#include "core/rules/spec.h"

namespace wits {

// Takes one pack from files to specs to programs. Good for one load.
class PackLoader {
 public:
  // The arguments must outlive the loader. `kept` may be null.
  PackLoader(FileSource& source, PackSpecs* kept);

  LoadedPack LoadFolder();
  // A pack of nothing but the script at `path` and what it includes.
  LoadedPack LoadScript(const std::string& path);

 private:
  bool ParseYamlFiles();
  void NoteUnread(std::string_view text);
  void Load(const Sections& sections);
  void ReadFacts(const Sections& sections, ArchetypeReader& archetypes);
  void ReadNpcs(const Sections& sections, ArchetypeReader& archetypes);
  void ReadDialogue(const Sections& sections);
  void Compile(ArchetypeReader& archetypes);
  void Describe();
  LoadedPack Finish();

  std::shared_ptr<Pack> pack_;
  PackSpecs* kept_;
  Diagnostics diagnostics_;
  PackFiles files_;
  YamlReader reader_;
  std::vector<YamlNode> trees_;
  NameTable unread_words_;  // Of the files whose syntax is wrong.
  bool lacks_script_ = false;

  std::vector<ConstantSpec> constants_;
  std::vector<FactSpec> facts_;
  std::vector<RelationSpec> relations_;
  size_t ground_axis_ = 1;
  NpcSpec npcs_;
  ResponseSpec responses_;
  std::vector<RuleConditionSpec> rule_conditions_;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_PACK_LOADER_H_
