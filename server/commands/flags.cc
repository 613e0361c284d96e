// The only file of the program that sees CLI11.
#include "server/commands/flags.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iostream>
#include <map>
#include <utility>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/cord.h"
#include "absl/strings/str_split.h"

#include "core/base/clock.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "core/rules/translations.h"

namespace wits {
namespace {

constexpr int kFaultInInput = 1;
constexpr int kWrongCall = 2;
constexpr const char* kWrongCallMark = "wits/wrong_call";
constexpr const char* kAnAddress = "HOST:PORT, such as 127.0.0.1:50051";

using Expected = std::optional<std::string>;

// CLI11's own conversion wraps "-1" around and reads "010" as octal.
Expected TakeWhole(const std::string& text, uint64_t least, uint64_t most,
                   uint64_t& number) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number < least || number > most) {
    return Cat("a whole number from ", least, " to ", most);
  }
  return std::nullopt;
}

std::function<void(const std::string&)> OrRefusing(const char* name,
                                                   Flags::Taker take) {
  return [name, take = std::move(take)](const std::string& text) {
    if (const Expected expected = take(text)) {
      throw CLI::ValidationError(name,
                                 Cat(Quoted(text), " is not ", *expected));
    }
  };
}

}  // namespace

Flag Flag::Required() { return Flag(option_->required()); }

Flag Flag::Default(const std::string& shown) {
  return Flag(option_->default_str(shown));
}

Flag Flag::Excludes(Flag other) {
  return Flag(option_->excludes(other.option_));
}

Flag Flag::Needs(Flag other) { return Flag(option_->needs(other.option_)); }

Flag Flags::Custom(const char* name, const char* type, Taker take,
                   const char* help) {
  return Flag(
      command_
          .add_option_function(name, OrRefusing(name, std::move(take)), help)
          ->type_name(type));
}

Flag Flags::Repeated(const char* name, const char* type, Taker take,
                     const char* help) {
  const std::function<void(const std::vector<std::string>&)> take_each =
      [one = OrRefusing(name, std::move(take))](const auto& texts) {
        std::ranges::for_each(texts, one);
      };
  // With dashes it takes one word, and leaves the next to a positional flag.
  return Flag(command_.add_option_function(name, take_each, help)
                  ->type_name(type)
                  ->allow_extra_args(name[0] != '-'));
}

Flag Flags::Switch(const char* name, bool& on, const char* help) {
  return Flag(command_.add_flag_callback(
      name, [&on] { on = true; }, help));
}

Flag Flags::Text(const char* name, const char* type, std::string& text,
                 const char* help) {
  const auto take = [&text](const std::string& given) -> Expected {
    if (given.empty()) return "allowed: it is empty";
    text = given;
    return std::nullopt;
  };
  return Custom(name, type, take, help);
}

Flag Flags::Path(const char* name, std::optional<std::string>& path,
                 const char* help) {
  const auto take = [&path](const std::string& text) -> Expected {
    if (text.empty()) return "a path";
    path = text;
    return std::nullopt;
  };
  return Custom(name, "PATH", take, help);
}

Flag Flags::Whole(const char* name, uint64_t& number, const char* help,
                  uint64_t least, uint64_t most) {
  const auto take = [=, &number](const std::string& text) {
    return TakeWhole(text, least, most, number);
  };
  return Custom(name, "N", take, help);
}

Flag Flags::Limit(const char* name, size_t& limit, uint64_t most,
                  const char* help, size_t unit) {
  const auto take = [=, &limit](const std::string& text) {
    uint64_t units = 0;
    Expected expected = TakeWhole(text, 1, most, units);
    limit = units * unit;
    return expected;
  };
  return Custom(name, "N", take, help).Default(Cat(limit / unit));
}

Flag Flags::Duration(const char* name, std::chrono::milliseconds& time,
                     const char* help, int64_t least_ms) {
  const auto take = [least_ms, &time](const std::string& text) -> Expected {
    const double ms = ParseSeconds(text).value_or(-1) * 1000;
    if (ms < static_cast<double>(least_ms) || ms > 1e10) {
      return Cat("a time from ", least_ms, "ms to 10000000s");
    }
    // Zero may mean never, so nothing else rounds to it.
    time =
        std::chrono::milliseconds(std::llround(ms > 0 ? std::max(ms, 1.0) : 0));
    return std::nullopt;
  };
  return Custom(name, "TIME", take, help)
      .Default(Cat(std::chrono::duration<double>(time).count(), "s"));
}

Flag Flags::HostPort(const char* name, Address& address, const char* help) {
  const auto take = [&address](const std::string& text) -> Expected {
    const std::optional<Address> parsed = Address::Parse(text);
    if (!parsed) return kAnAddress;
    address = *parsed;
    return std::nullopt;
  };
  return Custom(name, "HOST:PORT", take, help).Default(address.ToString());
}

Flag Flags::HostPorts(const char* name, std::string& addresses,
                      const char* help) {
  const auto take = [&addresses](const std::string& text) -> Expected {
    for (const auto part : absl::StrSplit(text, ',')) {
      if (!Address::Parse(std::string(part))) return kAnAddress;
    }
    addresses = text;
    return std::nullopt;
  };
  return Custom(name, "HOST:PORT[,..]", take, help);
}

Flag Flags::Pack(std::optional<std::string>& path) {
  return Path("PACK", path, "A pack's folder, or a lone response script")
      .Required();
}

Flag Flags::OptionalPack(std::optional<std::string>& path) {
  return Path("PACK", path,
              "A pack's folder, or a lone response script; default: the "
              "built-in example");
}

Flag Flags::Language(std::string& tag, const char* help) {
  const auto take = [&tag](const std::string& given) -> Expected {
    tag = LanguageTag(given).value_or("");
    if (tag.empty()) return "a language such as fr or pt-BR";
    return std::nullopt;
  };
  return Custom("--language", "LANG", take, help);
}

Flag Flags::MessageLimit(size_t& bytes, const char* help) {
  return Limit("--max-message-mb", bytes, 2047, help, kMegabyte);
}

std::vector<Flag> Flags::SessionLimits(Limits& limits) {
  constexpr uint64_t kMost = 1'000'000'000;
  limits.names = {"--max-entities", "--max-keys", "--max-session-mb",
                  "--max-work"};
  return {Limit(limits.names.entities, limits.entities, kMost,
                "Entities in a session"),
          Limit(limits.names.keys, limits.keys, kMost,
                "Distinct keys in a session that the pack does not know"),
          Limit(limits.names.bytes, limits.bytes, kMost, "Memory of a session",
                kMegabyte),
          Limit(limits.names.work, limits.work, kMost * kMost,
                "Members of sets, targets and places looked at in one tick"),
          Limit("--max-notices", limits.notices, kMost,
                "Notices listed in one reply")};
}

absl::Status WrongCall(const std::string& message) {
  absl::Status status = absl::InvalidArgumentError(message);
  status.SetPayload(kWrongCallMark, absl::Cord());
  return status;
}

int RunCommandLine(std::span<const Command> commands, const char* version,
                   int argc, char** argv) {
  CLI::App app("Wits decides what NPCs say and do.", "wits");
  app.set_version_flag("--version", Cat("wits ", version));
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, Action> actions;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    names.emplace_back(command.name);
    Flags flags(*subcommand);
    actions[subcommand] = command.declare(flags);
  }
  if (argc > 1 && argv[1][0] != '-' &&
      std::ranges::count(names, argv[1]) == 0) {
    std::cerr << "wits: unknown command " << Quoted(argv[1])
              << DidYouMean(argv[1], names)
              << "\nRun with --help for a list.\n";
    return kWrongCall;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kWrongCall;
  }

  std::ios::sync_with_stdio(false);
  absl::Status status = actions[app.get_subcommands().front()]();
  if (!std::cout.flush()) {
    status.Update(absl::DataLossError("cannot write to standard output"));
  }
  if (status.ok()) return 0;
  std::cerr << "wits: " << status.message() << '\n';
  return status.GetPayload(kWrongCallMark) ? kWrongCall : kFaultInInput;
}

}  // namespace wits
