#include "loadtest/cast.h"

#include <array>
#include <utility>

namespace wits::loadtest {
namespace {

// Two squads. Bosses and tanks have no entry state, so they keep to the even
// places, which the arena does not fill.
constexpr std::array<Role, kSiteSize> kRoles = {{
    {"soldier", 120}, {"soldier", 120}, {"medic", 100},    {"commander", 120},
    {"soldier", 120}, {"scout", 80},    {"follower", 120}, {"soldier", 120},
    {"tank", 1000},   {"soldier", 120}, {"thug", 100},     {"thug", 100},
    {"boss", 400},    {"brawler", 150}, {"zombie", 60},    {"thug", 100},
    {"medic", 100},   {"zombie", 60},   {"brawler", 150},  {"thug", 100},
}};

constexpr std::pair<std::string_view, Job> kJobs[] = {
    {"", {}},
    {"idle", {}},
    {"watch", {}},
    {"stagger", {}},
    {"shoot", {Motion::kStill, 4}},
    {"stand", {Motion::kStill, 4}},
    {"crouch", {Motion::kStill, 4}},
    {"reload", {Motion::kStill, 2, Effect::kReload}},
    {"play_entry", {Motion::kStill, 1, Effect::kEnter}},
    {"move_to", {Motion::kWander, 2}},
    {"patrol", {Motion::kWander, 6}},
    {"strafe", {Motion::kAround, 2}},
    {"roll", {Motion::kAround, 1}},
    {"retreat", {Motion::kAway, 3}},
    {"run_backwards", {Motion::kAway, 2}},
    {"approach", {Motion::kToward, 6}},
    {"follow", {Motion::kToward}},
    {"seek", {Motion::kToward, 4}},
    {"flank", {Motion::kToward, 3}},
    {"close_in", {Motion::kToward, 3}},
    {"run_forwards", {Motion::kToward, 3}},
    {"berserk", {Motion::kToward, 3}},
    {"grenade_kamikaze", {Motion::kToward, 3}},
    {"hide", {Motion::kToward, 3}},
    {"use_vehicle", {Motion::kToward, 4}},
    {"take_cover", {Motion::kToward, 3, Effect::kReload}},
    {"heal", {Motion::kToward, 2, Effect::kHeal}},
};

}  // namespace

const Role& RoleOf(size_t index) { return kRoles[index % kSiteSize]; }

Job JobNamed(std::string_view name) {
  for (const auto& [known, job] : kJobs) {
    if (known == name) return job;
  }
  return {.seconds = 2};
}

}  // namespace wits::loadtest
