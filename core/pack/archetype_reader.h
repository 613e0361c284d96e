#ifndef WITS_CORE_PACK_ARCHETYPE_READER_H_
#define WITS_CORE_PACK_ARCHETYPE_READER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/names.h"
#include "core/brain/spec.h"
#include "core/facts/schema.h"
#include "core/pack/brain_reader.h"
#include "core/pack/sections.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Applies `extends`, then hands each part of the archetypes to the step of
// loading that needs it.
class ArchetypeReader {
 public:
  // The trees and `reader` must outlive this object.
  ArchetypeReader(const Sections& sections, YamlReader& reader);

  const NameTable& names() const { return names_; }
  // What each extends, or kNoIndex.
  std::span<const ArchetypeId> bases() const { return bases_; }

  void OverrideConstants(std::span<ConstantSpec> constants);
  std::vector<ArchetypeSpec> ReadSpecs(BrainReader& brains);
  // Call once `facts` are declared in `schema`.
  void SetDefaults(std::span<const FactSpec> facts, Schema& schema);

 private:
  // What an archetype says. Null where it says nothing.
  struct Archetype {
    // Maps merge; all else is replaced.
    void InheritFrom(const Archetype& base);

    Word name;
    Word extends;
    const YamlNode* rank = nullptr;
    const YamlNode* every = nullptr;
    const YamlNode* brain = nullptr;
    const YamlNode* behaviors = nullptr;
    Definitions set;
    Definitions constants;
    Definitions sheet;
    Definitions states;
    bool replaces_sheet = false;  // Its own is a list of names.
  };

  struct BrainSize {
    size_t values = 0;
    size_t states = 0;
    size_t exits = 0;
  };

  Archetype ReadOwn(const YamlNode& node);
  void ResolveExtends();
  void ReportCycle(std::span<const uint32_t> cycle);
  bool Charge(const Archetype& archetype);

  YamlReader& reader_;
  Diagnostics& diagnostics_;
  NameTable names_;
  std::vector<Archetype> archetypes_;
  std::vector<ArchetypeId> bases_;
  NameMap<BrainSize> brains_;
  size_t values_ = 0;  // Of all archetypes, with their brains and inheritance.
};

}  // namespace wits

#endif  // WITS_CORE_PACK_ARCHETYPE_READER_H_
