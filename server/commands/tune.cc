#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "core/json/forms.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/commands/progress.h"
#include "server/commands/recordings.h"
#include "server/commands/text_table.h"
#include "server/recording/replay_diff.h"
#include "server/tuning/sheet_files.h"
#include "server/tuning/weight_search.h"

namespace wits {
namespace {

struct Want {
  std::string name;
  double share = 0;
};

struct TuneOptions {
  std::vector<std::string> recordings;
  PackPath pack;
  std::vector<Want> wants;
  bool write = false;
  bool json = false;
};

struct TunedJson {
  std::map<std::string, double> weights;
  std::map<std::string, double> shares;

  WITS_JSON(Tuned, weights, shares)
};

std::optional<Want> ParseWant(std::string_view text) {
  const size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) return std::nullopt;
  const std::string_view name = Trim(text.substr(0, equals));
  std::string_view amount = Trim(text.substr(equals + 1));
  const double whole = amount.ends_with('%') ? 100 : 1;
  if (amount.ends_with('%')) amount.remove_suffix(1);
  const std::optional<double> number = ParseNumber(Trim(amount));
  if (!number || *number < 0 || *number > whole ||
      name.find('.') == std::string_view::npos)
    return std::nullopt;
  return Want{std::string(name), *number / whole};
}

std::string Percent(double share) {
  return Cat(std::round(share * 1000) / 10, "%");
}

class Tuner {
 public:
  Tuner(const TuneOptions& options, const LoadedPack& loaded)
      : options_(options), folder_(loaded.folder), sheets_(loaded.pack) {}

  absl::Status Run() {
    if (auto status = ReadWants(); !status.ok()) return status;
    for (const std::string& path : options_.recordings) {
      const auto recording = OpenRecording(path);
      if (!recording.ok())
        return AboutRecording("replay", path, recording.status());
      recordings_.push_back(*recording);
    }
    for (size_t i = 0; i < goals_.size(); ++i) {
      const absl::StatusOr<double> weight = sheets_.WeightOf(entries_[i]);
      if (!weight.ok()) return RefuseExpression(i, weight.status());
      goals_[i].weight = *weight;
    }
    const auto attempts =
        SearchWeights(goals_, [&](std::span<const double> weights) {
          const auto pack = sheets_.With(Changes(weights));
          return pack.ok() ? CountDraws(*pack) : pack.status();
        });
    return attempts.ok() ? Conclude(*attempts) : attempts.status();
  }

 private:
  absl::Status ReadWants() {
    std::map<ArchetypeId, double> totals;
    for (const auto& [name, share] : options_.wants) {
      const absl::StatusOr<SheetEntry> entry = sheets_.Find(name);
      if (!entry.ok()) return entry.status();
      if (std::ranges::count(entries_, *entry) > 0)
        return WrongCall(Cat("--want names ", Quoted(name), " twice"));
      if ((totals[entry->archetype] += share) > 1 + 1e-9) {
        return absl::InvalidArgumentError(Cat(
            "with ", Quoted(name), ", the shares of its archetype add up to ",
            Percent(totals[entry->archetype])));
      }
      entries_.push_back(*entry);
      goals_.push_back({entry->archetype, share});
    }
    return absl::OkStatus();
  }

  // Nothing if all are as they were. Otherwise all of them, since one may be
  // inherited from another.
  std::vector<SheetWeight> Changes(std::span<const double> weights) const {
    std::vector<SheetWeight> changes;
    if (std::ranges::equal(weights, goals_, {}, {}, &Goal::weight))
      return changes;
    for (size_t i = 0; i < weights.size(); ++i)
      changes.push_back({entries_[i], weights[i]});
    return changes;
  }

  absl::StatusOr<std::vector<Draws>> CountDraws(
      const std::shared_ptr<const Pack>& pack) {
    const std::string doing = Cat("replay ", ++replays_);
    const auto files = static_cast<double>(recordings_.size());
    std::vector<Draws> draws(entries_.size());
    for (size_t file = 0; file < recordings_.size(); ++file) {
      const auto replayed = ReplayWhole(
          recordings_[file], pack, [&](const Session& session, double done) {
            for (const TickStats::Start& start : session.stats().option_starts)
              Note(start, draws);
            progress_.Show(doing, (static_cast<double>(file) + done) / files);
          });
      if (!replayed.ok()) {
        return AboutRecording("replay", options_.recordings[file],
                              replayed.status());
      }
    }
    return draws;
  }

  void Note(const TickStats::Start& start, std::span<Draws> draws) const {
    if (sheets_.pack()->npcs().options[start.option].kind !=
        Option::Kind::kTactic)
      return;
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].archetype != start.archetype) continue;
      ++draws[i].of;
      if (entries_[i].tactic == start.option) ++draws[i].won;
    }
  }

  std::string Unmet(size_t goal, const Draws& nearest,
                    std::string_view why) const {
    return OneLine(Cat(sheets_.NameOf(entries_[goal]), " cannot have ",
                       Percent(goals_[goal].share), "; the nearest is ",
                       Percent(nearest.share()), ": ", why));
  }

  absl::Status RefuseExpression(size_t goal, const absl::Status& why) {
    const absl::StatusOr<std::vector<Draws>> draws = CountDraws(sheets_.pack());
    if (!draws.ok()) return draws.status();
    progress_.Clear();
    if (options_.json) PrintAsJson({.draws = *draws});
    return absl::FailedPreconditionError(
        Unmet(goal, (*draws)[goal], Cat(why.message())));
  }

  absl::Status Conclude(std::span<const Attempt> attempts) {
    progress_.Clear();
    const Attempt& best = BestOf(attempts, goals_);
    if (options_.json) {
      PrintAsJson(best);
    } else {
      PrintAsText(attempts.front(), best);
    }
    std::vector<std::string> unmet;
    for (size_t i = 0; i < goals_.size(); ++i) {
      if (IsMet(goals_[i], best.draws[i])) continue;
      unmet.push_back(Unmet(i, best.draws[i], WhyUnmet(attempts, goals_, i)));
    }
    if (unmet.empty()) return Save(Changes(best.weights));
    if (options_.write) unmet.emplace_back("nothing was written");
    return absl::FailedPreconditionError(absl::StrJoin(unmet, "\nwits: "));
  }

  void PrintAsJson(const Attempt& attempt) const {
    TunedJson json;
    for (size_t i = 0; i < entries_.size(); ++i) {
      const std::string name = sheets_.NameOf(entries_[i]);
      json.shares[name] = attempt.draws[i].share();
      if (!attempt.weights.empty()) json.weights[name] = attempt.weights[i];
    }
    std::cout << PrintJson(json) << '\n';
  }

  void PrintAsText(const Attempt& present, const Attempt& best) const {
    TextTable table = {{"tactic", "weight", "share", "draws"}};
    for (size_t i = 0; i < entries_.size(); ++i) {
      table.push_back({sheets_.NameOf(entries_[i]),
                       Cat(FormatWeight(present.weights[i]), " -> ",
                           FormatWeight(best.weights[i])),
                       Cat(Percent(present.draws[i].share()), " -> ",
                           Percent(best.draws[i].share())),
                       absl::StrFormat("%.0f", best.draws[i].of)});
    }
    PrintTable(table, 1, std::cout);
  }

  absl::Status Save(std::span<const SheetWeight> changes) const {
    std::ostream& out = options_.json ? std::cerr : std::cout;
    for (const SheetWeight& change : changes) {
      std::vector<std::string> heirs = sheets_.HeirsOf(change.entry);
      std::erase_if(heirs, [&](const std::string& heir) {
        const ArchetypeId id = sheets_.pack()->schema().archetypes().Find(heir);
        return std::ranges::count(entries_,
                                  SheetEntry{id, change.entry.tactic});
      });
      if (heirs.empty()) continue;
      out << OneLine(Cat(sheets_.NameOf(change.entry), " is inherited by ",
                         absl::StrJoin(heirs, ", ")))
          << ".\n";
    }
    if (changes.empty()) out << "The pack already gives these shares.\n";
    if (changes.empty() || !options_.write) return absl::OkStatus();
    const auto written = SaveWeights(sheets_, changes, folder_);
    if (!written.ok()) return written.status();
    for (const std::filesystem::path& path : *written)
      out << "Wrote " << OneLine(path) << ".\n";
    return absl::OkStatus();
  }

  const TuneOptions& options_;
  const std::filesystem::path folder_;
  const CharacterSheets sheets_;
  std::vector<std::shared_ptr<History>> recordings_;
  std::vector<SheetEntry> entries_;  // By want, as is the next.
  std::vector<Goal> goals_;
  size_t replays_ = 0;
  Progress progress_;
};

absl::Status Tune(const TuneOptions& options) {
  const LoadedPack loaded = LoadPackAt(options.pack);
  if (auto status = RequirePack(loaded); !status.ok()) return status;
  return Tuner(options, loaded).Run();
}

}  // namespace

Action DeclareTune(Flags& flags) {
  auto options = std::make_shared<TuneOptions>();
  DeclareRecordings(flags, options->recordings);
  flags.Path("--pack", options->pack, "The pack whose weights to tune")
      .Required();
  flags
      .Repeated(
          "--want", "ARCHETYPE.TACTIC=SHARE",
          [options](const std::string& text) -> std::optional<std::string> {
            std::optional<Want> want = ParseWant(text);
            if (!want) return "a share up to 100%, such as soldier.flank=20%";
            options->wants.push_back(*std::move(want));
            return std::nullopt;
          },
          "Its share of the tactics that the archetype starts; one or more")
      .Required();
  flags.Switch("--write", options->write, "Put the weights into the pack");
  flags.Switch("--json", options->json, "Print one JSON object");
  return [options] { return Tune(*options); };
}

}  // namespace wits
