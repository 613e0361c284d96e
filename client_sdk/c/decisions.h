#ifndef WITS_CLIENT_SDK_C_DECISIONS_H_
#define WITS_CLIENT_SDK_C_DECISIONS_H_

#include <vector>

#include "wits/client.h"
#include "wits/wits.h"

namespace wits::c {

// C structs, and the array of pointers to them that the game is given.
template <typename T>
class PointerList {
 public:
  template <typename Source, typename Convert>
  const T* const* Assign(const std::vector<Source>& sources, Convert convert) {
    items_.clear();
    pointers_.clear();
    for (const Source& source : sources) items_.push_back(convert(source));
    for (const T& item : items_) pointers_.push_back(&item);
    return pointers_.data();
  }

 private:
  std::vector<T> items_;
  std::vector<const T*> pointers_;
};

// Shows a Decisions to C without copying its text.
class DecisionsView {
 public:
  Decisions& source() { return source_; }

  // Good until source() or `explanations` changes.
  const wits_decisions* Show(const std::vector<Explained>& explanations);

 private:
  wits_order ShowOrder(const Order& order);
  wits_line ShowLine(const Line& line);
  const wits_named_value* ShowValues(const std::vector<NamedValue>& values);

  Decisions source_;
  wits_decisions view_ = {};
  PointerList<wits_order> orders_;
  PointerList<wits_line> lines_;
  PointerList<wits_spawn> spawns_;
  PointerList<wits_notice> notices_;
  PointerList<wits_explanation> explanations_;
  std::vector<wits_named_value> params_;  // And the args of lines.
  std::vector<wits_position> places_;
  std::vector<wits_fire> fires_;
};

}  // namespace wits::c

#endif  // WITS_CLIENT_SDK_C_DECISIONS_H_
