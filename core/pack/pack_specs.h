#ifndef WITS_CORE_PACK_PACK_SPECS_H_
#define WITS_CORE_PACK_PACK_SPECS_H_

#include <filesystem>
#include <vector>

#include "core/brain/compile.h"
#include "core/expr/spec.h"
#include "core/pack/dialogue_draft.h"
#include "core/pack/pack.h"
#include "core/rules/spec.h"

namespace wits {

// What the author of a pack wrote, in the order of its programs. The positions
// point into the pack, so they only last as long as it does.
struct PackSpecs {
  std::vector<FactSpec> facts;
  std::vector<RelationSpec> relations;
  NpcSpec npcs;
  ResponseSpec responses;
  std::vector<RuleConditionSpec> rule_conditions;
};

// As those of pack.h, for an author: unless `specs` is null, they fill it and
// take more time to suggest names.
LoadedPack LoadPack(FileSource& source, PackSpecs* specs);
LoadedPack LoadPack(const FileMap& files, const PackOrigin& origin,
                    PackSpecs* specs);
LoadedPack LoadPackFromDisk(const std::filesystem::path& path,
                            PackSpecs* specs);

}  // namespace wits

#endif  // WITS_CORE_PACK_PACK_SPECS_H_
