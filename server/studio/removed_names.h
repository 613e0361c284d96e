#ifndef WITS_SERVER_STUDIO_REMOVED_NAMES_H_
#define WITS_SERVER_STUDIO_REMOVED_NAMES_H_

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/pack/file_source.h"
#include "core/pack/pack_specs.h"

// A script may test a name that the pack never declares, so one version of a
// pack cannot show that a rename missed a place. An earlier version can.
namespace wits::studio {

// The names that packs give a value to, spelt as a criterion may spell them.
struct GivenNames {
  void Add(const PackSpecs& specs);

  NameTable facts;
  NameTable contexts;  // And the facts that follow-ups carry.
};

// Warns at each criterion, context, follow-up and scenario that uses a name
// which `earlier` has and `specs` lack.
Diagnostics FindRemovedNames(const GivenNames& earlier, const PackSpecs& specs,
                             const FileMap& scenarios);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_REMOVED_NAMES_H_
