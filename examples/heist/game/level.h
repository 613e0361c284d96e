// The museum's floor, in metres. Its doors are those of director.yaml.
#ifndef WITS_EXAMPLES_HEIST_GAME_LEVEL_H_
#define WITS_EXAMPLES_HEIST_GAME_LEVEL_H_

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <string>
#include <vector>

namespace heist {

// East is the real part, and north the imaginary.
using Point = std::complex<float>;

struct Box {
  float west, south, east, north;
};

struct Beat {
  std::string guard;
  std::string squad;
  std::vector<int> posts;  // Of kPosts. The guard starts at the last.
};

inline constexpr Box kFloor = {0, 0, 64, 36};
inline constexpr Point kControlRoom = {40, -2};

// Walls and showcases, which stop both feet and eyes.
// clang-format off
inline const std::vector<Box> kWalls = {
    // Between the west wing, the hall and the east wing.
    {17.7, 0, 18.3, 5}, {17.7, 9, 18.3, 27}, {17.7, 31, 18.3, 36},
    {45.7, 0, 46.3, 5}, {45.7, 9, 46.3, 27}, {45.7, 31, 46.3, 36},
    // Across each wing.
    {0, 17.7, 7, 18.3}, {11, 17.7, 18, 18.3},
    {46, 17.7, 53, 18.3}, {57, 17.7, 64, 18.3},
    // In the hall.
    {24, 9, 27, 11}, {37, 9, 40, 11}, {24, 25, 27, 27}, {37, 25, 40, 27},
    {31, 17, 33, 19},
    // In the wings.
    {6, 8, 12, 10}, {6, 26, 12, 28}, {52, 8, 58, 10}, {52, 26, 58, 28}};
// clang-format on

inline const std::vector<Point> kPanels = {{19.2, 13}, {44.8, 13}};

// clang-format off
inline const std::vector<Point> kPosts = {
    {3, 4},   {15, 4},  {15, 14}, {3, 14},   // From 0: the south-west room.
    {3, 22},  {15, 22},                      // From 4: the north-west room.
    {22, 4},  {22, 14}, {28, 4},  {42, 4},   // From 6: the south of the hall.
    {28, 14}, {42, 14}, {42, 22}, {42, 33},  // From 10: the rest of the hall.
    {49, 4},  {61, 4},  {61, 14}, {49, 14},  // From 14: the south-east room.
    {49, 22}, {61, 22}};                     // From 18: the north-east room.
// clang-format on                     // 19: north-east room

inline const std::vector<Beat> kBeats = {
    {"Ada", "west", {1, 2, 3, 0}},     {"Bo", "west", {5, 4}},
    {"Cy", "hall", {7, 6}},     {"Dee", "hall", {10, 11}},
    {"Eli", "hall", {12, 13}}, {"Fay", "hall", {8, 9}},
    {"Gus", "east", {15, 16, 17, 14}}, {"Hal", "east", {19, 18}}};

// The spawn points and entry points, all in the street.
inline const std::map<std::string, Point> kStreet = {
    {"van_1", {22, -4}}, {"van_2", {24, -4}},     {"van_3", {26, -4}},
    {"van_4", {28, -4}}, {"left_door", {30, -1}}, {"right_door", {34, -1}}};

inline float Distance(Point a, Point b) { return std::sqrt(std::norm(a - b)); }

inline Point Direction(Point from, Point to) {
  return (to - from) / std::max(Distance(from, to), 0.001F);
}

bool IsWalkable(Point at);
bool IsInView(Point from, Point to);

// The corners of the shortest way, with `to` first and the next corner last.
// Empty if there is no way.
std::vector<Point> FindPath(Point from, Point to);

// Goes `stride` along such a path, and drops the corners that it reaches.
void Advance(Point& at, std::vector<Point>& path, float stride);

}  // namespace heist

#endif  // WITS_EXAMPLES_HEIST_GAME_LEVEL_H_
