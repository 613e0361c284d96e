#ifndef WITS_CORE_LINT_BUDGET_H_
#define WITS_CORE_LINT_BUDGET_H_

#include <cstddef>

namespace wits {

// Bounds the work of proofs. Once it is used up, nothing more is proven.
class Budget {
 public:
  explicit Budget(size_t steps) : left_(steps) {}

  // False if there was not enough.
  bool Spend(size_t steps) {
    left_ = left_ > steps ? left_ - steps : 0;
    return left_ > 0;
  }
  bool exhausted() const { return left_ == 0; }

 private:
  size_t left_;
};

}  // namespace wits

#endif  // WITS_CORE_LINT_BUDGET_H_
