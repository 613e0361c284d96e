#include "level.h"

#include <array>
#include <numbers>

namespace town {
namespace {

constexpr Point kSquare = {360, 255};
constexpr int kStalls = 6;
constexpr int kBedsInHouse = 4;
constexpr int kHousesInLane = 5;

// The first bed of each.
constexpr std::array<Point, kVillagers / kBedsInHouse / kHousesInLane> kLanes =
    {{{150, 134},
      {150, 162},
      {150, 322},
      {150, 350},
      {303, 140},
      {456, 134},
      {456, 162},
      {456, 322},
      {456, 350},
      {303, 340}}};

constexpr std::array<Placement, 12> kSites = {{{"square", kSquare},
                                               {"oven", {360, 70}},
                                               {"tavern", {205, 255}},
                                               {"tavern", {515, 255}},
                                               {"field", {75, 175}},
                                               {"field", {75, 320}},
                                               {"field", {225, 70}},
                                               {"field", {495, 70}},
                                               {"loom", {645, 175}},
                                               {"loom", {645, 320}},
                                               {"jetty", {240, 440}},
                                               {"jetty", {480, 440}}}};

std::string_view TradeOf(int villager, Point home) {
  if (villager == 0) return "pedlar";
  if (villager % 33 == 16) return "baker";
  if (villager % 11 == 3) return "elder";
  if (home.imag() > kSquare.imag() && villager % 2 == 0) return "fisher";
  if (home.real() > kSquare.real() && villager % 4 != 0) return "weaver";
  return "farmer";
}

Point BedOf(int villager) {
  const int house = villager / kBedsInHouse;
  const int east = house % kHousesInLane * 26 + villager % 2 * 9;
  const int south = villager / 2 % 2 * 9;
  return kLanes.at(house / kHousesInLane) +
         Point(static_cast<float>(east), static_cast<float>(south));
}

}  // namespace

std::vector<Placement> LayOutTown() {
  std::vector<Placement> town;
  town.reserve(2 * kVillagers + kStalls + kSites.size());
  for (int i = 0; i < kVillagers; ++i) {
    town.push_back({TradeOf(i, BedOf(i)), BedOf(i)});
  }
  town.insert(town.end(), kSites.begin(), kSites.end());
  for (int i = 0; i < kStalls; ++i) {
    const float turn = static_cast<float>(i) / kStalls;
    const float angle = 2 * std::numbers::pi_v<float> * turn;
    town.push_back({"stall", kSquare + std::polar(34.0F, angle)});
  }
  for (int i = 0; i < kVillagers; ++i) town.push_back({"bed", BedOf(i)});
  return town;
}

}  // namespace town
