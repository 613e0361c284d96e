// The `wits` program. Each command is in its own file in commands/.
#include <array>
#include <csignal>

#include "server/commands/flags.h"

namespace wits {

Action DeclareCheck(Flags& flags);
Action DeclareCurve(Flags& flags);
Action DeclareExplain(Flags& flags);
Action DeclareImport(Flags& flags);
Action DeclareInit(Flags& flags);
Action DeclareLines(Flags& flags);
Action DeclareMatch(Flags& flags);
Action DeclareReplay(Flags& flags);
Action DeclareRun(Flags& flags);
Action DeclareServe(Flags& flags);
Action DeclareStats(Flags& flags);
Action DeclareTest(Flags& flags);
Action DeclareTune(Flags& flags);

constexpr auto kCommands = std::to_array<Command>({
    {"serve", "Serve a pack over gRPC", DeclareServe},
    {"check", "List a pack's errors and warnings", DeclareCheck},
    {"match", R"(Print the best rules for each {"facts":{..}} line of input)",
     DeclareMatch},
    {"run", "Print the decisions for each tick of input, as JSON lines",
     DeclareRun},
    {"explain", "Say why an entity did what it did in the ticks of input",
     DeclareExplain},
    {"replay", "Run a recorded match again, and show what differs",
     DeclareReplay},
    {"stats", "Count what happened in recorded matches, and what looks wrong",
     DeclareStats},
    {"tune", "Find the weights that give tactics the shares you want",
     DeclareTune},
    {"test", "Run a pack's scenarios, and explain those that fail",
     DeclareTest},
    {"lines", "Export a pack's lines, for actors and translators",
     DeclareLines},
    {"init", "Write a small pack to start from", DeclareInit},
    {"import", "Turn a Curvature project into a pack", DeclareImport},
    {"curve", "Plot response curves, and find one by its shape", DeclareCurve},
});

}  // namespace wits

int main(int argc, char** argv) {
  // A write past `ulimit -f` then fails, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  return wits::RunCommandLine(wits::kCommands, WITS_VERSION, argc, argv);
}
