#include "picture.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace heist {
namespace {

using Footprint = Chronicle::Footprint;

constexpr double kMostSecondsInMap = 20;
constexpr double kSecondsOfFlight = 5.5;
constexpr int kColumns = 2;
constexpr int kMapWidth = 680;
constexpr int kMapHeight = 440;
constexpr int kKeyHeight = 40;
constexpr float kScale = 10;  // Pixels in a metre.

constexpr const char* kStyle = R"(<style>
text {font: 13px sans-serif; fill: #222; stroke: #fbf9f3; stroke-width: 3; paint-order: stroke}
.time {font-weight: bold} .name {font-size: 11px; fill: #666} .line {font-style: italic}
.floor {fill: #fbf9f3; stroke: #555; stroke-width: 3} .wall {fill: #777} .panel {fill: #d22}
polyline {fill: none; stroke-width: 2.5; stroke-linejoin: round}
.shot {stroke-width: 1; stroke-dasharray: 4 3} .mark {fill: #888; fill-opacity: 0.2; stroke: #888}
</style>
)";

// By option. Any other is drawn like the first.
const std::vector<std::pair<std::string, std::string>> kColours = {
    {"walk_route", "#b5b5b5"}, {"check_noise", "#e0a800"},
    {"raise_alarm", "#d22"},   {"answer_bell", "#f29bb2"},
    {"pin_down", "#f26a00"},   {"flank", "#93c"},
    {"open_fire", "#853"},     {"chase", "#0bb"},
    {"search", "#37d"},        {"comb", "#3a4"},
    {"thief", "#000"}};

const std::string& ColourOf(const std::string& option) {
  for (const auto& [name, colour] : kColours) {
    if (name == option) return colour;
  }
  return kColours.front().second;
}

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
int X(Point at) { return static_cast<int>(20 + kScale * at.real()); }
int Y(Point at) {
  return static_cast<int>(24 + kScale * (kFloor.north - at.imag()));
}

void Text(std::ostream& out, const char* kind, int x, int y,
          const std::string& text) {
  out << "<text class='" << kind << "' x='" << x << "' y='" << y << "'>"
      << Escaped(text) << "</text>\n";
}

void Rectangle(std::ostream& out, const char* kind, const Box& box) {
  const Point corner = {box.west, box.north};
  out << "<rect class='" << kind << "' x='" << X(corner) << "' y='" << Y(corner)
      << "' width='" << kScale * (box.east - box.west) << "' height='"
      << kScale * (box.north - box.south) << "'/>\n";
}

void Circle(std::ostream& out, Point at, float radius, const std::string& how) {
  out << "<circle cx='" << X(at) << "' cy='" << Y(at) << "' r='"
      << kScale * radius << "' " << how << "/>\n";
}

void DrawLevel(std::ostream& out) {
  Rectangle(out, "floor", kFloor);
  for (const Box& wall : kWalls) Rectangle(out, "wall", wall);
  for (const Point at : kPanels) {
    const float x = at.real();
    const float y = at.imag();
    Rectangle(out, "panel", {x - 0.5F, y - 0.5F, x + 0.5F, y + 0.5F});
  }
}

// A stretch of one option: its path, and its first shot.
void DrawStretch(std::ostream& out, std::span<const Footprint> stretch) {
  const std::string& colour = ColourOf(stretch.back().option);
  out << "<polyline stroke='" << colour << "' points='";
  Point drawn = {-100, -100};
  for (const Footprint& print : stretch) {
    if (Distance(drawn, print.at) < 0.6F && &print != &stretch.back()) continue;
    drawn = print.at;
    out << X(drawn) << ',' << Y(drawn) << ' ';
  }
  out << "'/>\n";
  for (const Footprint& print : stretch.subspan(1)) {
    if (!print.fired_at) continue;
    out << "<path class='shot' stroke='" << colour << "' d='M" << X(print.at)
        << ',' << Y(print.at) << 'L' << X(*print.fired_at) << ','
        << Y(*print.fired_at) << "'/>\n";
    Circle(out, print.at, 0.3F, "fill='" + colour + "'");
    break;
  }
}

// Ends in a dot, where `who` stands as the map's time ends.
void DrawTrack(std::ostream& out, const std::string& who,
               std::span<const Footprint> track) {
  if (track.empty()) return;
  std::size_t start = 0;
  for (std::size_t end = 2; end <= track.size(); ++end) {
    if (end < track.size() && track[end].option == track[end - 1].option) {
      continue;
    }
    DrawStretch(out, track.subspan(start, end - start));
    start = end - 1;
  }
  const Footprint& last = track.back();
  Circle(out, last.at, 0.5F, "fill='" + ColourOf(last.option) + "'");
  Text(out, "name", std::min(X(last.at) + 7, kMapWidth - 50), Y(last.at) + 13,
       who);
}

// Moves a caption down until it is clear of those before.
void DrawCaptions(std::ostream& out,
                  std::span<const Chronicle::Caption> captions) {
  struct Taken {
    int left, right, y;
  };
  std::vector<Taken> taken;
  for (const Chronicle::Caption& caption : captions) {
    const std::string text =
        caption.spoken ? '"' + caption.text + '"' : caption.text;
    const int width = 7 * static_cast<int>(text.size());
    const int x = std::max(
        24, std::min(X(caption.at) - width / 2, kMapWidth - width - 20));
    int y = Y(caption.at) - 9;
    while (std::ranges::any_of(taken, [&](const Taken& other) {
      return x < other.right && x + width > other.left &&
             std::abs(y - other.y) < 14;
    })) {
      y += 7;
    }
    taken.push_back({x, x + width, y});
    Circle(out, caption.at, std::max(caption.radius, 0.3F), "class='mark'");
    Text(out, caption.spoken ? "line" : "note", x, y, text);
  }
}

// Those of `all`, which is in order of time, that belong on a map.
template <typename T>
std::span<const T> During(const std::vector<T>& all, double start, double end) {
  return {std::ranges::lower_bound(all, start, {}, &T::time),
          std::ranges::lower_bound(all, end, {}, &T::time)};
}

// When each map starts, and then when the last ends. Smoke gets a short map of
// its own, so that a fight, the flight and the search are drawn apart.
std::vector<double> Cuts(const Chronicle& chronicle) {
  std::vector<double> cuts = {0};
  while (cuts.back() <= chronicle.time()) {
    const double start = cuts.back();
    double end = start + kMostSecondsInMap;
    for (const auto& caption :
         During(chronicle.captions(), start, end + kSecondsOfFlight)) {
      if (caption.radius == 0) continue;
      end = caption.time > start ? caption.time : start + kSecondsOfFlight;
      break;
    }
    cuts.push_back(end);
  }
  return cuts;
}

}  // namespace

void DrawSvg(const Chronicle& chronicle, std::ostream& out) {
  const std::vector<double> cuts = Cuts(chronicle);
  const int maps = static_cast<int>(cuts.size()) - 1;
  const int rows = (maps + kColumns - 1) / kColumns;
  out << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 "
      << kColumns * kMapWidth << ' ' << kKeyHeight + rows * kMapHeight << "'>\n"
      << kStyle << "<rect width='100%' height='100%' fill='#fff'/>\n";
  int x = 20;
  for (const auto& [option, colour] : kColours) {
    out << "<path d='M" << x << ",20h20' stroke-width='4' stroke='" << colour
        << "'/>\n";
    Text(out, "key", x + 25, 24, option);
    x += 122;
  }
  for (int map = 0; map < maps; ++map) {
    const double start = cuts[map];
    const double end = cuts[map + 1];
    out << "<g transform='translate(" << map % kColumns * kMapWidth << ','
        << kKeyHeight + map / kColumns * kMapHeight << ")'>\n";
    Text(out, "time", 20, 16,
         "From " + std::to_string(std::lround(start)) + " s");
    DrawLevel(out);
    for (const auto& [who, track] : chronicle.tracks()) {
      DrawTrack(out, who, During(track, start, end));
    }
    DrawCaptions(out, During(chronicle.captions(), start, end));
    out << "</g>\n";
  }
  out << "</svg>\n";
}

}  // namespace heist
