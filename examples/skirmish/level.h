// The island. Its entry points are those of examples/riot/island.yaml.
#ifndef WITS_EXAMPLES_SKIRMISH_LEVEL_H_
#define WITS_EXAMPLES_SKIRMISH_LEVEL_H_

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <string>
#include <vector>

namespace skirmish {

// East is the real part, and north the imaginary.
using Point = std::complex<float>;

inline constexpr float kShore = 3000;  // The spawn zones lie beyond it.
inline constexpr float kCrateRadius = 110;

inline const std::vector<Point> kCrates = {
    {900, 700},  {-800, 900},  {-1100, -600}, {700, -1000},
    {1900, 100}, {-100, 1900}, {-2000, 200},  {1700, 1700}};

inline const std::vector<Point> kPlayerRoute = {
    {0, 0}, {1200, -300}, {400, 1200}, {-1300, 200}};

inline const std::map<std::string, Point> kEntryPoints = {
    {"east_fence", {3000, 1500}},   {"east_dock", {3000, 0}},
    {"east_roof", {3000, -1500}},   {"north_gate", {-1500, 3000}},
    {"north_tunnel", {1000, 3000}}, {"west_wall", {-3000, 1500}},
    {"west_window", {-3000, -1000}}};

inline constexpr Point kBunker = {0, -2500};  // A spawn zone on the island.

// Points 1 to 5 of a zone, such as "e2", stand in a row.
inline Point SpawnPoint(const std::string& zone, const std::string& point) {
  if (zone == "bunker") return kBunker;
  const float along = 600 * static_cast<float>(point.back() - '3');
  if (zone == "north") return {along, 3600};
  return {zone == "east" ? 3600.0F : -3600.0F, along};
}

inline float Distance(Point a, Point b) { return std::sqrt(std::norm(a - b)); }

inline Point Direction(Point from, Point to) {
  return (to - from) / std::max(Distance(from, to), 1.0F);
}

// Crates block sight, except at point-blank range.
inline bool InSight(Point from, Point to) {
  const float length = Distance(from, to);
  if (length > 2500) return false;
  return length < 300 || std::ranges::none_of(kCrates, [&](Point crate) {
           // Turned so that the line of sight runs along the real axis.
           const Point seen = (crate - from) * std::conj(Direction(from, to));
           return seen.real() > 0 && seen.real() < length &&
                  std::abs(seen.imag()) < kCrateRadius;
         });
}

}  // namespace skirmish

#endif  // WITS_EXAMPLES_SKIRMISH_LEVEL_H_
