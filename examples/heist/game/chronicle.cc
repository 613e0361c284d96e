#include "chronicle.h"

#include <iomanip>

namespace heist {
namespace {

std::string At(Point at) {
  return " at " + std::to_string(std::lround(at.real())) + "," +
         std::to_string(std::lround(at.imag()));
}

}  // namespace

void Chronicle::Tell(const std::string& sentence) {
  if (story_ == nullptr) return;
  *story_ << std::fixed << std::setprecision(1) << std::setw(5) << time_ << "  "
          << sentence << "\n";
}

void Chronicle::Note(Point at, const std::string& what, float radius) {
  if (story_ == nullptr) return;
  captions_.push_back({time_, at, what, /*spoken=*/false, radius});
  Tell(what + At(at));
}

void Chronicle::Say(const std::string& who, Point at, const std::string& text) {
  if (story_ == nullptr) return;
  captions_.push_back({time_, at, text, /*spoken=*/true});
  Tell(who + " says \"" + text + "\"");
}

void Chronicle::Order(const std::string& who, const wits::Order& order,
                      std::optional<Point> goal) {
  if (story_ == nullptr || order.job.empty()) return;
  Tell(who + " (" + (order.option.empty() ? order.state : order.option) +
       "): " + order.job + (goal ? At(*goal) : ""));
}

void Chronicle::Trace(const std::string& who, const std::string& option,
                      Point at) {
  if (story_ != nullptr) tracks_[who].push_back({time_, at, option, {}});
}

void Chronicle::Sight(const std::string& who, bool sees, Point thief) {
  if (story_ == nullptr) return;
  if (sees && watchers_.insert(who).second) {
    Tell(who + " sees the thief" + At(thief));
  } else if (!sees && watchers_.erase(who) > 0) {
    Tell(who + " loses the thief" + At(thief));
  }
}

void Chronicle::Shot(const std::string& who, Point at) {
  if (story_ != nullptr) tracks_[who].back().fired_at = at;
}

}  // namespace heist
