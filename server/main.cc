// The `wits` program. Each command is in its own file in commands/.
#include <array>

#include "server/commands/flags.h"

namespace wits {

Action DeclareCheck(Flags& flags);
Action DeclareExplain(Flags& flags);
Action DeclareMatch(Flags& flags);
Action DeclareReplay(Flags& flags);
Action DeclareRun(Flags& flags);
Action DeclareServe(Flags& flags);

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
});

}  // namespace wits

int main(int argc, char** argv) {
  return wits::RunCommandLine(wits::kCommands, WITS_VERSION, argc, argv);
}
