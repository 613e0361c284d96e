#include "picture.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>

namespace town {
namespace {

constexpr std::string_view kSvgStart =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1500 1440">
<style>
text {font: 17px sans-serif; fill: #333}
.title {font-size: 21px; font-weight: bold}
.label {font-size: 14px; fill: #776; text-anchor: middle}
.hour {text-anchor: middle} .count {text-anchor: end}
.ground {fill: #f6f3e8} .river {fill: #d5e7f2} .bed {fill: #e2d6c2}
.field {fill: #e3ecc6} .jetty, .loom, .oven {fill: #e6dfd2}
.square, .tavern {fill: #ece6d8} .stall {fill: #555}
.knows {stroke: #d11; stroke-width: 1.2}
.grid {stroke: #0002} polyline {fill: none; stroke-width: 3}
</style>
<rect width="1500" height="1440" fill="#fff"/>
)";

constexpr std::string_view kRumourColour = "#d11";
constexpr std::array<double, 4> kMapHours = {6.5, 10, 12.75, 20.5};
constexpr int kMargin = 20;
constexpr int kTitleHeight = 40;
constexpr int kChartWidth = 660;
constexpr int kChartHeight = 220;
constexpr std::size_t kMinutesInSample = 4;

void Text(std::ostream& out, std::string_view kind, long x, long y,
          std::string_view text) {
  out << "<text class='" << kind << "' x='" << x << "' y='" << y << "'>" << text
      << "</text>\n";
}

void Square(std::ostream& out, std::string_view kind, Point middle, int side) {
  out << "<rect class='" << kind << "' x='"
      << std::lround(middle.real()) - side / 2 << "' y='"
      << std::lround(middle.imag()) - side / 2 << "' width='" << side
      << "' height='" << side << "' rx='" << side / 8 << "'/>\n";
}

// Opens a group for the caller to close. Panels are numbered as text is read.
void BeginPanel(std::ostream& out, int panel, std::string_view title) {
  out << "<g transform='translate("
      << kMargin + panel % 2 * (kTownWidth + kMargin) << ','
      << kTitleHeight + panel / 2 * (kTownHeight + kTitleHeight) << ")'>\n";
  Text(out, "title", 0, -10, title);
}

void DefineGround(std::ostream& out) {
  out << "<defs><g id='ground'>\n<rect class='ground' width='" << kTownWidth
      << "' height='" << kTownHeight << "'/>\n<rect class='river' y='"
      << kTownHeight - 40 << "' width='" << kTownWidth << "' height='40'/>\n";
  const std::vector<Placement> layout = LayOutTown();
  for (std::size_t i = kVillagers; i < layout.size(); ++i) {
    const auto& [archetype, at] = layout[i];
    if (archetype == "bed" || archetype == "stall") {
      Square(out, archetype, at, archetype == "bed" ? 12 : 8);
    } else {
      Square(out, archetype, at, 100);
      Text(out, "label", std::lround(at.real()), std::lround(at.imag()) - 54,
           archetype == "square" ? "market" : archetype);
    }
  }
  out << "</g></defs>\n";
}

void DrawMap(std::ostream& out, const Snapshot& snapshot) {
  out << "<use href='#ground'/>\n";
  for (const Figure& figure : snapshot.villagers) {
    out << "<circle " << (figure.knows_rumour ? "class='knows' " : "") << "cx='"
        << std::lround(figure.at.real()) << "' cy='"
        << std::lround(figure.at.imag()) << "' r='4.5' fill='"
        << kActivities.at(figure.activity).colour << "'/>\n";
  }
}

long ChartX(std::size_t minute) {
  return 40 + static_cast<long>(minute) * kChartWidth / (24L * 60);
}
long ChartY(int count) {
  return 10 + kChartHeight - count * kChartHeight / kVillagers;
}

template <typename Count>
void Points(std::ostream& out, const std::vector<Snapshot>& minutes,
            Count count) {
  for (std::size_t i = 0; i < minutes.size(); i += kMinutesInSample) {
    out << ChartX(i) << ',' << ChartY(count(minutes[i])) << ' ';
  }
}

void DrawAxes(std::ostream& out, std::size_t minutes) {
  for (std::size_t minute = 0; minute < minutes; minute += 180) {
    Text(out, "hour", ChartX(minute), ChartY(0) + 22, Clock(minute));
  }
  for (int count = 0; count <= kVillagers; count += 50) {
    Text(out, "count", ChartX(0) - 6, ChartY(count) + 6, std::to_string(count));
    out << "<path class='grid' d='M" << ChartX(0) << ' ' << ChartY(count) << 'h'
        << kChartWidth << "'/>\n";
  }
}

void Legend(std::ostream& out, long x, std::string_view colour,
            std::string_view name) {
  const long y = ChartY(0) + 56;
  out << "<circle cx='" << x << "' cy='" << y - 6 << "' r='7' fill='" << colour
      << "'/>\n";
  Text(out, "legend", x + 11, y, name);
}

// Each band reaches down to zero, and the next is painted over it.
void DrawActivities(std::ostream& out, const std::vector<Snapshot>& minutes) {
  for (std::size_t band = kActivities.size(); band-- > 0;) {
    const Activity& activity = kActivities.at(band);
    out << "<polygon fill='" << activity.colour << "' points='";
    Points(out, minutes, [&](const Snapshot& snapshot) {
      return std::reduce(snapshot.doing.begin(),
                         snapshot.doing.begin() + band + 1);
    });
    out << ChartX(minutes.size() - 1) << ',' << ChartY(0) << ' ' << ChartX(0)
        << ',' << ChartY(0) << "'/>\n";
    Legend(out, 20 + 102 * static_cast<long>(band), activity.colour,
           activity.name);
  }
  DrawAxes(out, minutes.size());
}

void DrawTalk(std::ostream& out, const std::vector<Snapshot>& minutes) {
  const auto curve = [&](int Snapshot::*count, std::string_view colour,
                         long legend_x, std::string_view name) {
    out << "<polyline stroke='" << colour << "' points='";
    Points(out, minutes, [&](const Snapshot& each) { return each.*count; });
    out << "'/>\n";
    Legend(out, legend_x, colour, name);
  };
  DrawAxes(out, minutes.size());
  curve(&Snapshot::know_rumour, kRumourColour, 20,
        "know the rumour (ringed on the maps)");
  curve(&Snapshot::friendly_partings, "#2a8", 390, "partings as friends");
  curve(&Snapshot::quarrels, "#333", 600, "quarrels");
}

}  // namespace

void DrawDay(const std::vector<Snapshot>& minutes, std::ostream& out) {
  out << kSvgStart;
  DefineGround(out);
  int panel = 0;
  for (const double hour : kMapHours) {
    const auto minute = static_cast<std::size_t>((hour - kFirstHour) * 60);
    BeginPanel(out, panel++, Clock(minute));
    DrawMap(out, minutes.at(minute));
    out << "</g>\n";
  }
  BeginPanel(out, panel++, "What people do");
  DrawActivities(out, minutes);
  out << "</g>\n";
  BeginPanel(out, panel, "What comes of their talk");
  DrawTalk(out, minutes);
  out << "</g>\n</svg>\n";
}

}  // namespace town
