// The least that gets a decision from a server with the riot pack.
#include <chrono>
#include <iostream>

#include "wits/client.h"

int main(int argc, char** argv) {
  const char* address = argc > 1 ? argv[1] : "127.0.0.1:50051";
  wits::Client client = wits::Client::Connect({.address = address});
  const wits::Fact health = client.FactNamed("health");

  client.AddEntity(1, "medic");
  client.AddEntity(2, "thug");
  client.SetGroup(1, "alpha");
  client.SetGroup(2, "alpha");
  client.SetNumber(2, health, 20);

  wits::Decisions decisions;
  if (client.Submit(/*game_time=*/0) != wits::SubmitResult::kQueued ||
      !client.Wait(decisions, std::chrono::seconds(10))) {
    std::cerr << "no answer: " << client.error() << "\n";
    return 1;
  }
  for (const wits::Order& order : decisions.orders) {
    std::cout << order.id << " " << order.job << " " << order.target << "\n";
  }
}
