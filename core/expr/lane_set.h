#ifndef WITS_CORE_EXPR_LANE_SET_H_
#define WITS_CORE_EXPR_LANE_SET_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace wits {

// How many rows are evaluated at a time.
inline constexpr size_t kBatchSize = 256;

// Some of a batch's lanes, a bit each. Visiting only these spares a loop the
// branch that it would mispredict.
struct LaneSet {
  static constexpr size_t kWordBits = 64;
  static constexpr size_t kWords = kBatchSize / kWordBits;

  class Iterator {
   public:
    explicit Iterator(const LaneSet& set) : set_(set), bits_(set.words[0]) {
      SkipEmptyWords();
    }
    size_t operator*() const {
      return word_ * kWordBits + std::countr_zero(bits_);
    }
    void operator++() {
      bits_ &= bits_ - 1;
      SkipEmptyWords();
    }
    bool operator==(std::default_sentinel_t /*end*/) const {
      return bits_ == 0;
    }

   private:
    void SkipEmptyWords() {
      while (bits_ == 0 && ++word_ < kWords) bits_ = set_.words[word_];
    }

    const LaneSet& set_;
    uint64_t bits_;
    size_t word_ = 0;
  };

  // The lanes below `count`.
  static LaneSet First(size_t count) {
    LaneSet set;
    for (uint64_t& word : set.words) {
      word = count < kWordBits ? (uint64_t{1} << count) - 1 : UINT64_MAX;
      count = count < kWordBits ? 0 : count - kWordBits;
    }
    return set;
  }

  Iterator begin() const { return Iterator(*this); }
  std::default_sentinel_t end() const { return {}; }

  bool empty() const {
    return (words[0] | words[1] | words[2] | words[3]) == 0;
  }
  bool contains(size_t lane) const {
    return (words[lane / kWordBits] >> lane % kWordBits & 1) != 0;
  }
  void insert(size_t lane) {
    words[lane / kWordBits] |= uint64_t{1} << lane % kWordBits;
  }
  void erase(size_t lane) {
    words[lane / kWordBits] &= ~(uint64_t{1} << lane % kWordBits);
  }

  bool operator==(const LaneSet&) const = default;
  friend LaneSet operator&(LaneSet a, const LaneSet& b) {
    for (size_t i = 0; i < kWords; ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend LaneSet operator|(LaneSet a, const LaneSet& b) {
    for (size_t i = 0; i < kWords; ++i) a.words[i] |= b.words[i];
    return a;
  }
  friend LaneSet operator-(LaneSet a, const LaneSet& b) {
    for (size_t i = 0; i < kWords; ++i) a.words[i] &= ~b.words[i];
    return a;
  }

  std::array<uint64_t, kWords> words{};
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_LANE_SET_H_
