#include "level.h"

#include <cstddef>
#include <limits>

namespace heist {
namespace {

constexpr float kBodyRadius = 0.4F;
constexpr float kNoWay = std::numeric_limits<float>::infinity();

Box Grown(const Box& box, float by) {
  return {box.west - by, box.south - by, box.east + by, box.north + by};
}

bool Holds(const Box& box, Point at) {
  return at.real() > box.west && at.real() < box.east &&
         at.imag() > box.south && at.imag() < box.north;
}

bool Crosses(const Box& box, Point from, Point to) {
  // The part of the line, from 0 to 1, that lies between both pairs of sides.
  float enters = 0;
  float leaves = 1;
  const auto clip = [&](float start, float end, float low, float high) {
    if (start == end) return start > low && start < high;
    const float a = (low - start) / (end - start);
    const float b = (high - start) / (end - start);
    enters = std::max(enters, std::min(a, b));
    leaves = std::min(leaves, std::max(a, b));
    return enters < leaves;
  };
  return clip(from.real(), to.real(), box.west, box.east) &&
         clip(from.imag(), to.imag(), box.south, box.north);
}

// In a straight line, or kNoWay. One who brushes a wall may step away from it.
float WalkingDistance(Point from, Point to) {
  for (const Box& wall : kWalls) {
    const Box kept_off = Grown(wall, kBodyRadius);
    if (Crosses(Holds(kept_off, from) ? wall : kept_off, from, to)) {
      return kNoWay;
    }
  }
  return Distance(from, to);
}

// A shortest way bends only at the corners of walls.
struct Corners {
  Corners() {
    for (const Box& wall : kWalls) {
      const Box box = Grown(wall, 2 * kBodyRadius);
      for (const float x : {box.west, box.east}) {
        for (const float y : {box.south, box.north}) {
          if (IsWalkable({x, y})) at.emplace_back(x, y);
        }
      }
    }
    for (const Point from : at) {
      std::vector<float>& row = between.emplace_back();
      for (const Point to : at) row.push_back(WalkingDistance(from, to));
    }
  }

  std::vector<Point> at;
  std::vector<std::vector<float>> between;
};

}  // namespace

bool IsWalkable(Point at) {
  return Holds(Grown(kFloor, -kBodyRadius), at) &&
         std::ranges::none_of(kWalls, [&](const Box& wall) {
           return Holds(Grown(wall, kBodyRadius), at);
         });
}

bool IsInView(Point from, Point to) {
  return Holds(kFloor, from) &&
         std::ranges::none_of(
             kWalls, [&](const Box& wall) { return Crosses(wall, from, to); });
}

// Dijkstra's algorithm.
std::vector<Point> FindPath(Point from, Point to) {
  if (!IsWalkable(to)) return {};
  if (WalkingDistance(from, to) < kNoWay) return {to};

  static const Corners corners;
  const std::size_t count = corners.at.size();
  std::vector<float> open;  // The way so far; kNoWay once it is settled.
  open.reserve(count);
  for (const Point at : corners.at) open.push_back(WalkingDistance(from, at));
  std::vector<float> best = open;
  std::vector<std::size_t> before(count, count);
  std::size_t last = count;
  float shortest = kNoWay;
  while (true) {
    const std::size_t i = std::ranges::min_element(open) - open.begin();
    if (open[i] >= shortest) break;
    open[i] = kNoWay;
    const float whole = best[i] + WalkingDistance(corners.at[i], to);
    if (whole < shortest) {
      shortest = whole;
      last = i;
    }
    for (std::size_t j = 0; j < count; ++j) {
      if (best[i] + corners.between[i][j] >= best[j]) continue;
      open[j] = best[j] = best[i] + corners.between[i][j];
      before[j] = i;
    }
  }
  if (last == count) return {};
  std::vector<Point> path = {to};
  for (; last != count; last = before[last]) path.push_back(corners.at[last]);
  return path;
}

void Advance(Point& at, std::vector<Point>& path, float stride) {
  while (!path.empty() && Distance(at, path.back()) <= stride) {
    stride -= Distance(at, path.back());
    at = path.back();
    path.pop_back();
  }
  if (!path.empty()) at += Direction(at, path.back()) * stride;
}

}  // namespace heist
