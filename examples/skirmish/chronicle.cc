#include "chronicle.h"

#include <algorithm>
#include <cstdio>

namespace skirmish {
namespace {

constexpr const char* kSvgStart =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4000 -4000 8000 7200">
<style>
text {font: 90px sans-serif; text-anchor: middle}
.npc {fill: none; stroke: #c44; stroke-width: 10; opacity: 0.5}
.player {fill: none; stroke: #25a; stroke-width: 22}
.crate {fill: #a86} .entry {fill: #294} .death {fill: #600} .line {fill: #e90}
</style>
<rect x="-4000" y="-4000" width="8000" height="7200" fill="#dce6ee"/>
<rect x="-3000" y="-3000" width="6000" height="6000" fill="#faf7ee"/>
)";

// Lines come from the pack, so they may hold anything.
std::string Escaped(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>') {
      escaped += "&#" + std::to_string(c) + ";";
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

// North is up, where SVG's y points down.
int X(Point at) { return static_cast<int>(at.real()); }
int Y(Point at) { return static_cast<int>(-at.imag()); }

void Circle(std::ostream& out, const char* kind, Point at, float radius,
            const std::string& tooltip) {
  out << "<circle class='" << kind << "' cx='" << X(at) << "' cy='" << Y(at)
      << "' r='" << radius << "'><title>" << Escaped(tooltip)
      << "</title></circle>\n";
}

void Label(std::ostream& out, Point at, const std::string& text) {
  out << "<text x='" << X(at) << "' y='" << Y(at) - 90 << "'>" << Escaped(text)
      << "</text>\n";
}

}  // namespace

void Chronicle::Tell(const std::string& sentence) const {
  std::printf("%5.1f  %s\n", seconds_, sentence.c_str());
}

void Chronicle::Enter(const std::string& who, const std::string& point,
                      const std::string& animation) {
  ++entries_[point];
  Tell(who + " gets in at " + point + " (" + animation + ").");
}

void Chronicle::Choose(const std::string& who, const std::string& option) {
  if (!option.empty() && choices_.emplace(who, option).second) {
    Tell(who + " chooses " + option + ".");
  }
}

void Chronicle::Say(const std::string& who, Point at, const std::string& text) {
  lines_.emplace_back(at, text);
  Tell(who + ": \"" + text + "\"");
}

void Chronicle::Die(const std::string& who, Point at) {
  deaths_.push_back(at);
  Tell(who + " dies.");
}

void Chronicle::Trace(const std::string& who, Point at) {
  std::vector<Point>& path = paths_[who];
  if (path.empty() || Distance(path.back(), at) > 60) path.push_back(at);
}

void Chronicle::DrawSvg(std::ostream& out) const {
  out << kSvgStart;
  for (const Point at : kCrates)
    Circle(out, "crate", at, kCrateRadius, "cover");
  for (const auto& [who, path] : paths_) {
    out << "<polyline class='" << (who == "player" ? "player" : "npc")
        << "' points='";
    for (const Point at : path) out << X(at) << ',' << Y(at) << ' ';
    out << "'><title>" << who << "</title></polyline>\n";
  }
  for (const auto& [point, count] : entries_) {
    Circle(out, "entry", kEntryPoints.at(point), 70, point);
    Label(out, kEntryPoints.at(point), point + ": " + std::to_string(count));
  }
  for (const Point at : deaths_) Circle(out, "death", at, 45, "a death");

  // Every line has a dot, and is written out where there is room.
  std::vector<Point> labels;
  for (const auto& line : lines_) {
    const Point at = line.first;
    Circle(out, "line", at, 22, line.second);
    if (std::ranges::any_of(labels, [&](Point other) {
          return std::abs(X(other - at)) < 1200 &&
                 std::abs(Y(other - at)) < 200;
        })) {
      continue;
    }
    labels.push_back(at);
    Label(out, at, line.second);
  }
  out << "</svg>\n";
}

}  // namespace skirmish
