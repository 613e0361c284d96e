#include "chronicle.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace town {
namespace {

constexpr int kColumnWidth = 9;

std::size_t ActivityOf(std::string_view job) {
  const auto* found = std::find_if(
      kActivities.begin(), kActivities.end() - 1, [&](const Activity& each) {
        return !job.empty() && std::ranges::count(each.jobs, job) > 0;
      });
  return found - kActivities.begin();
}

}  // namespace

Chronicle::Chronicle(const Game& game, std::ostream& log)
    : game_(game), log_(log) {
  log_ << "time\tid\ttrade\tx\ty\toption\tjob\ttarget\trule\ttext\n";
}

void Chronicle::Record(const wits::Decisions& decisions) {
  for (const wits::Order& order : decisions.orders) {
    Log(decisions.time, order.id);
    log_ << "\t\t\n";
    if (order.state == "witness") know_rumour_.insert(order.id);
  }
  for (const wits::Line& line : decisions.lines) {
    Log(decisions.time, line.id);
    log_ << '\t' << line.rule << '\t' << std::quoted(line.text, '"', '"')
         << '\n';
    if (line.rule == "hear_rumour") know_rumour_.insert(line.id);
    if (line.rule == "part_as_friends") ++friendly_partings_;
    if (line.rule == "quarrel") ++quarrels_;
  }
  if (decisions.time >= static_cast<double>(minutes_.size())) TakeSnapshot();
}

void Chronicle::PrintHours(std::ostream& out) const {
  out << "clock";
  for (const Activity& activity : kActivities) {
    out << std::setw(kColumnWidth) << activity.name;
  }
  out << std::setw(kColumnWidth) << "rumour" << '\n';
  for (std::size_t minute = 0; minute < minutes_.size(); minute += 60) {
    const Snapshot& snapshot = minutes_[minute];
    out << Clock(minute);
    for (const int count : snapshot.doing) {
      out << std::setw(kColumnWidth) << count;
    }
    out << std::setw(kColumnWidth) << snapshot.know_rumour << '\n';
  }
}

void Chronicle::Log(double time, wits::EntityId id) {
  const Body& villager = game_.body(id);
  log_ << time << '\t' << id << '\t' << villager.archetype << '\t'
       << villager.at.real() << '\t' << villager.at.imag() << '\t'
       << villager.order.option << '\t' << villager.order.job << '\t'
       << villager.order.target;
}

void Chronicle::TakeSnapshot() {
  Snapshot& snapshot = minutes_.emplace_back();
  for (wits::EntityId id = 1; id <= kVillagers; ++id) {
    const Body& villager = game_.body(id);
    const std::size_t activity = ActivityOf(villager.order.job);
    snapshot.villagers.push_back(
        {villager.at, activity, know_rumour_.contains(id)});
    ++snapshot.doing.at(activity);
  }
  snapshot.know_rumour = static_cast<int>(know_rumour_.size());
  snapshot.friendly_partings = friendly_partings_;
  snapshot.quarrels = quarrels_;
}

std::string Clock(std::size_t minute) {
  const std::size_t hour = static_cast<std::size_t>(kFirstHour) + minute / 60;
  std::ostringstream text;
  text << std::setfill('0') << std::setw(2) << hour % 24 << ':' << std::setw(2)
       << minute % 60;
  return text.str();
}

}  // namespace town
