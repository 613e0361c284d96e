#include "core/facts/spatial_index.h"

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

constexpr size_t kLeafSize = 12;

// Building the tree costs about as much as this many plain scans.
constexpr int kScansBeforeTree = 12;

}  // namespace

float Distance(const Position& a, const Position& b) {
  const float x = a[0] - b[0];
  const float y = a[1] - b[1];
  const float z = a[2] - b[2];
  return std::sqrt(x * x + y * y + z * z);
}

void SpatialIndex::AddLiving(const FactTable& facts,
                             std::span<const Row> rows) {
  for (const Row row : rows) {
    if (!facts.IsAlive(row)) continue;
    points_.push_back({PositionOf(facts, row), row, facts.roster().id(row)});
  }
}

void SpatialIndex::AddAllLiving(const FactTable& facts) {
  for (Row row = kFirstEntityRow; row < facts.roster().row_count(); ++row) {
    AddLiving(facts, {&row, 1});
  }
}

void SpatialIndex::KeepMarked(std::span<const uint32_t> marks) {
  if (marks.empty()) return;
  std::erase_if(points_,
                [&](const Point& each) { return marks[each.row] == 0; });
}

void SpatialIndex::Find(const Query& query, std::vector<Row>& rows) {
  if (query.most == 0) return;
  found_.clear();
  if (UsesTree()) {
    Visit(0, points_, query);
  } else {
    Scan(points_, query);
  }
  for (const Match& match : found_) rows.push_back(match.row);
}

size_t SpatialIndex::Count(const Position& from, float within) {
  return Count(UsesTree() ? 0 : kNoIndex, points_, {from, within});
}

// With kNoIndex for `box`, it scans.
size_t SpatialIndex::Count(size_t box, std::span<const Point> points,
                           const Query& query) const {
  if (box == kNoIndex || points.size() <= kLeafSize) {
    return std::ranges::count_if(points, [&](const Point& point) {
      return Distance(query.from, point.position) <= query.within;
    });
  }
  if (!(BestPossible(box, query).distance <= query.within)) return 0;
  Position farthest;
  for (size_t axis = 0; axis < 3; ++axis) {
    farthest[axis] = std::ranges::max(
        boxes_[box].low[axis], boxes_[box].high[axis], {},
        [&](float edge) { return std::abs(query.from[axis] - edge); });
  }
  if (Distance(query.from, farthest) <= query.within) return points.size();
  const size_t half = points.size() / 2;
  return Count(2 * box + 1, points.first(half), query) +
         Count(2 * box + 2, points.subspan(half), query);
}

bool SpatialIndex::UsesTree() {
  if (boxes_.empty() && points_.size() > kLeafSize &&
      ++scans_ > kScansBeforeTree) {
    Build(0, points_);
  }
  return !boxes_.empty();
}

void SpatialIndex::Build(size_t box, std::span<Point> points) {
  Box bounds{points[0].position, points[0].position, points[0].id};
  for (const Point& point : points) {
    for (size_t axis = 0; axis < 3; ++axis) {
      bounds.low[axis] = std::min(bounds.low[axis], point.position[axis]);
      bounds.high[axis] = std::max(bounds.high[axis], point.position[axis]);
    }
    bounds.least_id = std::min(bounds.least_id, point.id);
  }
  if (box >= boxes_.size()) boxes_.resize(box + 1);
  boxes_[box] = bounds;
  if (points.size() <= kLeafSize) return;

  const auto extent = [&](size_t axis) {
    return bounds.high[axis] - bounds.low[axis];
  };
  const size_t axis =
      std::ranges::max({size_t{0}, size_t{1}, size_t{2}}, {}, extent);
  const size_t half = points.size() / 2;
  const auto middle = points.begin() + static_cast<ptrdiff_t>(half);
  if (extent(axis) > 0) {
    std::ranges::nth_element(points, middle, {}, [axis](const Point& point) {
      return point.position[axis];
    });
  } else {
    std::ranges::nth_element(points, middle, {}, &Point::id);
  }
  Build(2 * box + 1, points.first(half));
  Build(2 * box + 2, points.subspan(half));
}

SpatialIndex::Match SpatialIndex::BestPossible(size_t box,
                                               const Query& query) const {
  const Box& bounds = boxes_[box];
  Position nearest;
  for (size_t axis = 0; axis < 3; ++axis) {
    nearest[axis] =
        std::clamp(query.from[axis], bounds.low[axis], bounds.high[axis]);
  }
  return {Distance(query.from, nearest), kNobody, bounds.least_id};
}

bool SpatialIndex::Admits(const Match& match, const Query& query) const {
  return match.distance <= query.within &&
         (found_.size() < query.most || match < found_.front());
}

void SpatialIndex::Scan(std::span<const Point> points, const Query& query) {
  for (const Point& point : points) {
    const Match match{Distance(query.from, point.position), point.row,
                      point.id};
    if (point.row == query.except || !Admits(match, query)) continue;
    if (found_.size() == query.most) {
      std::pop_heap(found_.begin(), found_.end());
      found_.back() = match;
      std::push_heap(found_.begin(), found_.end());
    } else {
      found_.push_back(match);
      if (found_.size() == query.most) {
        std::make_heap(found_.begin(), found_.end());
      }
    }
  }
}

void SpatialIndex::Visit(size_t box, std::span<const Point> points,
                         const Query& query) {
  if (points.size() <= kLeafSize) return Scan(points, query);
  const size_t half = points.size() / 2;
  const std::array halves = {points.first(half), points.subspan(half)};
  const std::array best = {BestPossible(2 * box + 1, query),
                           BestPossible(2 * box + 2, query)};
  const size_t nearer = best[1] < best[0] ? 1 : 0;
  for (const size_t side : {nearer, 1 - nearer}) {
    if (Admits(best[side], query))
      Visit(2 * box + 1 + side, halves[side], query);
  }
}

}  // namespace wits
