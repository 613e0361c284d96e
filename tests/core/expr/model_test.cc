// Random expressions over random entities, against a model that evaluates one
// entity at a time and has no notion of a column.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/probe.h"

namespace wits::test {
namespace {

struct Entity {
  float a = 0;
  float b = 0;
  float x = 0;
  bool flag = false;
  bool alive = true;
  std::string colour;
  EntityId enemy_id = 0;
  const Entity* enemy = nullptr;
};

using Number = std::optional<float>;  // Nothing stands for unknown.

// An expression, and what it means.
template <typename T>
struct Term {
  std::string text;
  std::function<T(const Entity&)> of;
};

class Writer {
 public:
  explicit Writer(uint64_t seed) : random_(seed) {}

  Term<Number> AnyNumber(int depth) {
    if (depth == 0) return Leaf();
    const Term<Number> p = AnyNumber(depth - 1);
    const Term<Number> q = AnyNumber(static_cast<int>(Below(depth)));
    const auto both = [&](std::string text, float (*apply)(float, float)) {
      return Term<Number>{std::move(text), [=](const Entity& e) -> Number {
                            const Number l = p.of(e);
                            const Number r = q.of(e);
                            return l && r ? Number(apply(*l, *r)) : Number();
                          }};
    };
    const auto infix = [&](const char* op) {
      return Cat("(", p.text, op, q.text, ")");
    };
    switch (Below(9)) {
      case 0:
        return both(infix(" + "), [](float l, float r) { return l + r; });
      case 1:
        return both(infix(" - "), [](float l, float r) { return l - r; });
      case 2:
        return both(infix(" * "), [](float l, float r) { return l * r; });
      case 3:
        return both(infix(" / "),
                    [](float l, float r) { return r == 0 ? 0 : l / r; });
      case 4:
        return both("min" + infix(", "),
                    [](float l, float r) { return std::min(l, r); });
      case 5:
        return both("max" + infix(", "),
                    [](float l, float r) { return std::max(l, r); });
      case 6:
        return both("-abs" + infix(" - "),
                    [](float l, float r) { return -std::abs(l - r); });
      case 7:
        return both("clamp" + infix(", -1, 9 + 0 * "),
                    [](float l, float) { return std::clamp(l, -1.0F, 9.0F); });
      default:
        const Term<bool> test = AnyBool(depth - 1);
        return {
            Cat("if(", test.text, ", ", p.text, ", ", q.text, ")"),
            [=](const Entity& e) { return test.of(e) ? p.of(e) : q.of(e); }};
    }
  }

  Term<bool> AnyBool(int depth) {
    if (depth == 0) return Question();
    if (Below(2) == 0) return Comparison(depth - 1);
    const Term<bool> p = AnyBool(depth - 1);
    const Term<bool> q = AnyBool(depth - 1);
    switch (Below(3)) {
      case 0:
        return {Cat("(", p.text, " and ", q.text, ")"),
                [=](const Entity& e) { return p.of(e) && q.of(e); }};
      case 1:
        return {Cat("(", p.text, " or ", q.text, ")"),
                [=](const Entity& e) { return p.of(e) || q.of(e); }};
      default:
        return {Cat("not ", p.text), [=](const Entity& e) { return !p.of(e); }};
    }
  }

 private:
  size_t Below(size_t count) { return random_.Below(count); }

  // `self`, `self.enemy` or `self.enemy.enemy`.
  Term<const Entity*> Path() {
    const size_t hops = Below(3);
    return {std::array{"self", "enemy", "enemy.enemy"}[hops],
            [hops](const Entity& e) {
              const Entity* at = &e;
              for (size_t i = 0; i < hops && at != nullptr; ++i) at = at->enemy;
              return at;
            }};
  }

  Term<Number> Leaf() {
    const size_t kind = Below(4);
    if (kind == 3) {
      const float value = static_cast<float>(Below(7)) / 2;
      return {FormatNumber(value), [=](const Entity&) { return value; }};
    }
    const Term<const Entity*> path = Path();
    return {path.text + std::array{".a", ".b", ".distance"}[kind],
            [=](const Entity& e) -> Number {
              const Entity* at = path.of(e);
              if (at == nullptr) return std::nullopt;
              return std::array{at->a, at->b, std::abs(at->x - e.x)}[kind];
            }};
  }

  Term<bool> Question() {
    const size_t kind = Below(5);
    const Term<const Entity*> path = Path();
    const std::string& it = path.text;
    return {std::array{Cat("exists(", it, ")"), Cat("(", it, ".flag or false)"),
                       Cat(it, ".colour != 'red'"),
                       Cat(it, ".colour in ['red', 'blue']"),
                       Cat(it, ".colour == colour")}[kind],
            [=](const Entity& e) {
              const Entity* at = path.of(e);
              return at != nullptr &&
                     std::array{at->alive, at->flag, at->colour != "red",
                                at->colour != "green",
                                at->colour == e.colour}[kind];
            }};
  }

  Term<bool> Comparison(int depth) {
    const size_t kind = Below(6);
    const Term<Number> p = AnyNumber(depth);
    const Term<Number> q = AnyNumber(depth);
    return {Cat(p.text,
                std::array{" < ", " <= ", " > ", " >= ", " == ", " != "}[kind],
                q.text),
            [=](const Entity& e) {
              const Number l = p.of(e);
              const Number r = q.of(e);
              return l && r && std::array{(l < r), l <= r, (l > r),
                                          l >= r,  l == r, l != r}[kind];
            }};
  }

  Random random_;
};

// More than one batch, and not a whole number of vectors.
std::map<EntityId, Entity> Populate(uint64_t seed, Game& game) {
  Random random(seed);
  const auto small = [&] {
    return static_cast<float>(random.Below(9)) / 2 - 2;
  };
  std::map<EntityId, Entity> entities;
  for (EntityId id = 1; id <= 275; ++id) {
    const Entity& e =
        entities[id] = {small(),
                        small(),
                        small(),
                        random.Below(2) == 0,
                        random.Below(9) != 0,
                        std::array{"red", "green", "blue"}[random.Below(3)],
                        random.Below(350)};
    game.Add(id, "npc",
             {{"a", e.a},
              {"b", e.b},
              {"x", e.x},
              {"flag", e.flag},
              {"alive", e.alive},
              {"colour", e.colour},
              {"enemy", e.enemy_id}});
  }
  for (auto& [id, e] : entities) {
    if (entities.contains(e.enemy_id)) e.enemy = &entities.at(e.enemy_id);
  }
  return entities;
}

Number ToNumber(const Value& value) {
  const auto* number = std::get_if<double>(&value);
  return number == nullptr ? Number() : static_cast<float>(*number);
}

void ExpectAgreement(uint64_t seed) {
  Writer writer(seed);
  const Term<Number> number = writer.AnyNumber(1 + static_cast<int>(seed % 3));
  const Term<bool> flag = writer.AnyBool(1 + static_cast<int>(seed % 4));
  // Derived facts are computed for whole columns, params for chosen rows.
  Probe game(Cat("facts: {a: number, b: number, flag: bool, colour: symbol, "
                 "enemy: entity, n: {is: \"",
                 number.text, "\"}, f: {is: \"", flag.text, "\"}}"),
             {"n", number.text, "f", flag.text});
  const std::map<EntityId, Entity> entities = Populate(seed, game);
  game.Step();
  for (const auto& [id, e] : entities) {
    if (!e.alive) continue;
    for (const size_t way : {0, 1}) {
      ASSERT_EQ(ToNumber(game.Read(id, way)), number.of(e)) << number.text;
      ASSERT_EQ(game.Read(id, 2 + way), Value(flag.of(e))) << flag.text;
    }
  }
}

TEST(ModelTest, RandomExpressionsGiveTheModelsValueOnEveryInstructionSet) {
  OnEachInstructionSet([] {
    for (uint64_t seed = 1; seed <= 200 && !HasFailure(); ++seed) {
      ExpectAgreement(seed);
    }
  });
}

}  // namespace
}  // namespace wits::test
