#include "game.h"

namespace heist {

Game::Game(wits::Client& client, Chronicle& chronicle, const Options& options)
    : chronicle_(chronicle) {
  client.SetWorld(client.FactNamed("hard"), options.hard);
  museums_.reserve(options.museums);
  for (int number = 0; number < options.museums; ++number) {
    museums_.emplace_back(client, chronicle, number);
  }
}

void Game::Step(double time) {
  chronicle_.SetTime(time);
  for (Museum& museum : museums_) museum.Step(static_cast<float>(time - time_));
  time_ = time;
}

void Game::Obey(const wits::Decisions& decisions) {
  for (const auto& spawn : decisions.spawns) MuseumOf(spawn.id).Obey(spawn);
  for (const auto& order : decisions.orders) MuseumOf(order.id).Obey(order);
  for (const auto& line : decisions.lines) MuseumOf(line.id).Obey(line);
}

// Wits gives very high ids to those that the director sends.
Museum& Game::MuseumOf(wits::EntityId id) {
  const wits::EntityId number = id / Museum::kIds;
  return museums_[number < museums_.size() ? number : 0];
}

}  // namespace heist
