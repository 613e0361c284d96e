#ifndef WITS_CORE_FACTS_SPATIAL_INDEX_H_
#define WITS_CORE_FACTS_SPATIAL_INDEX_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/facts/fact_table.h"

namespace wits {

inline Position PositionOf(const FactTable& facts, Row row) {
  return {facts.Get(row, kX), facts.Get(row, kY), facts.Get(row, kZ)};
}

// The same bits as `distance` in an expression.
float Distance(const Position& a, const Position& b);

// Finds entities near a position. It is a k-d tree because searches may have no
// radius, and a whole crowd may stand on one spot.
class SpatialIndex {
 public:
  struct Query {
    Position from;
    float within = kHuge;
    Row except = kNobody;
    size_t most = SIZE_MAX;  // The nearest win, then the lowest ids.
  };

  void Clear() {
    points_.clear();
    boxes_.clear();
    scans_ = 0;
  }
  void AddLiving(const FactTable& facts, std::span<const Row> rows);
  void AddAllLiving(const FactTable& facts);
  // Before any query. `marks` is by row; if it is empty, all are kept.
  void KeepMarked(std::span<const uint32_t> marks);

  // Appends the matches to `rows`, in no particular order.
  void Find(const Query& query, std::vector<Row>& rows);
  // How many are within that distance. A crowd on one spot is counted at once.
  size_t Count(const Position& from, float within);

  // With the tree that it may come to have. It never shrinks.
  size_t bytes() const { return points_.capacity() * (sizeof(Point) + 8); }

 private:
  struct Point {
    Position position;
    Row row;
    EntityId id;
  };
  // Bounds a span of `points_`. The halves of box i are 2i + 1 and 2i + 2.
  struct Box {
    Position low;
    Position high;
    EntityId least_id;
  };
  struct Match {
    bool operator<(const Match& other) const {
      return distance != other.distance ? distance < other.distance
                                        : id < other.id;
    }

    float distance;
    Row row;
    EntityId id;
  };

  // Builds the tree once enough queries have come. False until then.
  bool UsesTree();
  size_t Count(size_t box, std::span<const Point> points,
               const Query& query) const;
  void Build(size_t box, std::span<Point> points);
  Match BestPossible(size_t box, const Query& query) const;
  bool Admits(const Match& match, const Query& query) const;
  void Scan(std::span<const Point> points, const Query& query);
  void Visit(size_t box, std::span<const Point> points, const Query& query);

  std::vector<Point> points_;
  std::vector<Box> boxes_;
  int scans_ = 0;
  std::vector<Match> found_;  // A heap, worst first, once it is full.
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SPATIAL_INDEX_H_
