// How the C ABI treats its arguments. What it decides is tested end to end.
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "wits/wits.h"

namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr uint32_t kAbi = WITS_ABI_VERSION;
constexpr wits_value kOne = {.kind = WITS_NUMBER, .number = 1};

class CAbiTest : public ::testing::Test {
 protected:
  CAbiTest() {
    EXPECT_EQ(Load("format: 1\nname: guards\nversion: 2\n"
                   "behaviors: {patrol: {}}\n"
                   "archetypes: {guard: {behaviors: [patrol]}}\n"),
              WITS_OK);
    EXPECT_EQ(Embed(nullptr), WITS_OK);
  }
  ~CAbiTest() override {
    wits_destroy(client_);
    wits_pack_destroy(pack_);
  }

  wits_pack** NewPack() {
    wits_pack_destroy(pack_);
    return &pack_;
  }
  wits_client** NewClient() {
    wits_destroy(client_);
    return &client_;
  }
  wits_result Load(std::string_view yaml) {
    const wits_file file = {"pack.yaml", yaml.data(), yaml.size()};
    return wits_pack_from_memory(kAbi, &file, 1, NewPack());
  }
  wits_result Embed(const wits_match_options* match, uint32_t abi = kAbi) {
    const wits_embedded_options options{.size = sizeof options, .pack = pack_};
    return wits_embed(abi, &options, match, NewClient());
  }
  wits_result Wait() { return wits_wait(client_, WITS_FOREVER, &decisions_); }
  std::string Error() { return wits_error(client_); }

  // Calls each function that takes a client and gives a result.
  std::vector<wits_result> CallEverything(wits_client* client) {
    return {wits_add_entity(client, 1, "guard"),
            wits_set_group(client, 1, "alpha"),
            wits_remove(client, 1),
            wits_set_number(client, 1, 1, 1),
            wits_set_bool(client, 1, 1, 1),
            wits_set_symbol(client, 1, 1, 1),
            wits_set_entity(client, 1, 1, 1),
            wits_set_position(client, 1, 1, 1, 2, 3),
            wits_set_value(client, 1, 1, &kOne),
            wits_set_world(client, 1, &kOne),
            wits_add_event(client, 1, "hello", nullptr, 0, 0),
            wits_report_order(client, 1, 1, WITS_DONE),
            wits_report_line(client, 1, 1, WITS_DONE),
            wits_add_context(client, 1, "met", &kOne, 0),
            wits_request_spawn(client, 1, "island", "guard", ""),
            wits_explain(client, 1, nullptr),
            wits_reload(client, pack_),
            wits_submit(client, 0),
            wits_poll(client, &decisions_),
            wits_wait(client, WITS_FOREVER, &decisions_),
            wits_request_checkpoint(client),
            wits_poll_checkpoint(client, &data_, &size_),
            wits_wait_for_checkpoint(client, WITS_FOREVER, &data_, &size_),
            wits_get_status(client, &status_)};
  }

  wits_pack* pack_ = nullptr;
  wits_client* client_ = nullptr;
  const wits_decisions* decisions_ = nullptr;
  const wits_status* status_ = nullptr;
  const wits_pack_info* info_ = nullptr;
  const void* data_ = nullptr;
  size_t size_ = 0;
};

TEST_F(CAbiTest, ALineCarriesItsKeyAudioAndArgsInTheLanguageAskedFor) {
  ASSERT_EQ(
      Load("format: 1\nfacts: {ammo: number}\nrules: {r: {concept: c, lines: "
           "{key: k, text: '{ammo} left',"
           " seconds: 2, 'text:fr': 'Encore {ammo}', 'audio:fr': k.ogg}}}"),
      WITS_OK);
  const wits_match_options match{.size = sizeof match, .language = "fr"};
  ASSERT_EQ(Embed(&match), WITS_OK);
  wits_add_entity(client_, 1, "");
  wits_add_event(client_, 1, "c", nullptr, 0, 0);
  wits_add_event(client_, 1, "c", nullptr, 0, WITS_INTERRUPT);
  wits_submit(client_, 0);
  ASSERT_EQ(Wait(), WITS_OK);
  ASSERT_EQ(decisions_->line_count, 2);
  const wits_line& line = *decisions_->lines[1];
  EXPECT_STREQ(line.text, "Encore 0");
  EXPECT_STREQ(line.key, "k");
  EXPECT_STREQ(line.audio, "k.ogg");
  EXPECT_EQ(line.seconds, 2);
  EXPECT_EQ(line.cuts, 1);
  ASSERT_EQ(line.arg_count, 1);
  EXPECT_STREQ(line.args[0].name, "ammo");
  EXPECT_STREQ(line.args[0].value.text, "0");
}

TEST_F(CAbiTest, NullHandlesAreErrors) {
  EXPECT_THAT(CallEverything(nullptr), Each(WITS_BAD_ARGUMENT));
  EXPECT_EQ(wits_fact_named(nullptr, "health"), 0);
  EXPECT_EQ(wits_symbol_named(nullptr, "smg"), 0);
  EXPECT_THAT(wits_error(nullptr), HasSubstr("NULL"));
  EXPECT_THAT(wits_pack_error(nullptr), HasSubstr("NULL"));
  EXPECT_THAT((std::vector{wits_pack_describe(nullptr, &info_),
                           wits_pack_describe(pack_, nullptr),
                           wits_pack_from_disk(kAbi, ".", nullptr),
                           wits_pack_from_memory(kAbi, nullptr, 0, nullptr),
                           wits_embed(kAbi, nullptr, nullptr, nullptr),
                           wits_connect(kAbi, nullptr, nullptr, nullptr)}),
              Each(WITS_BAD_ARGUMENT));
  wits_destroy(nullptr);
  wits_pack_destroy(nullptr);
}

TEST_F(CAbiTest, BadArgumentsAreRefusedAndLeaveTheTickEmpty) {
  wits_client* const c = client_;
  const wits_fact fact = wits_fact_named(c, "mood");
  const wits_symbol symbol = wits_symbol_named(c, "calm");
  const wits_named_value facts[] = {{"a", kOne}, {nullptr, kOne}};
  std::vector<wits_result> results = {
      wits_add_entity(c, 1, nullptr),
      wits_set_group(c, 1, nullptr),
      wits_set_symbol(c, 1, fact, fact),
      wits_set_symbol(c, 1, fact, 0),
      wits_set_value(c, 1, fact, nullptr),
      wits_add_event(c, 1, nullptr, nullptr, 0, 0),
      wits_add_event(c, 1, "hello", nullptr, 1, 0),
      wits_add_event(c, 1, "hello", facts, SIZE_MAX, 0),
      wits_add_event(c, 1, "hello", facts, 2, 0),
      wits_add_event(c, 1, "hello", facts, 1, 2),
      wits_report_order(c, 1, 1, 0),
      wits_report_line(c, 1, 1, 3),
      wits_add_context(c, 1, nullptr, &kOne, 0),
      wits_request_spawn(c, 1, nullptr, "guard", ""),
      wits_request_spawn(c, 1, "island", nullptr, ""),
      wits_request_spawn(c, 1, "island", "guard", nullptr),
      wits_poll(c, nullptr),
      wits_poll_checkpoint(c, nullptr, &size_),
      wits_poll_checkpoint(c, &data_, nullptr),
      wits_get_status(c, nullptr)};
  for (const wits_fact unmade : {0U, symbol, symbol + 1, UINT32_MAX}) {
    results.insert(
        results.end(),
        {wits_set_number(c, 1, unmade, 1), wits_set_bool(c, 1, unmade, 1),
         wits_set_symbol(c, 1, unmade, symbol),
         wits_set_entity(c, 1, unmade, 1), wits_set_value(c, 1, unmade, &kOne),
         wits_set_world(c, unmade, &kOne)});
  }
  for (const wits_value bad :
       {wits_value{.kind = 9}, wits_value{.kind = WITS_TEXT},
        wits_value{.kind = WITS_ENTITIES, .entity_count = 1}}) {
    const wits_named_value named = {"a", bad};
    results.insert(results.end(), {wits_set_value(c, 1, fact, &bad),
                                   wits_set_world(c, fact, &bad),
                                   wits_add_event(c, 1, "hello", &named, 1, 0),
                                   wits_add_context(c, 1, "met", &bad, 0)});
  }
  EXPECT_THAT(results, Each(WITS_BAD_ARGUMENT));
  EXPECT_THAT(Error(), HasSubstr("wits_value"));
  EXPECT_EQ(wits_fact_named(c, nullptr), 0);

  // Anything that got through would be a notice, as entity 1 does not exist.
  ASSERT_EQ(wits_submit(c, 0), WITS_OK);
  ASSERT_EQ(Wait(), WITS_OK);
  EXPECT_EQ(decisions_->notice_count, 0);
}

TEST_F(CAbiTest, OnlyAPositionValueIsReadAsAPosition) {
  wits_value value = {};
  wits_position at = {};
  ASSERT_EQ(wits_make_position(0.1F, -2, 3e30F, &value), WITS_OK);
  const wits_value copy = value;
  ASSERT_EQ(wits_read_position(&copy, &at), WITS_OK);
  EXPECT_EQ((std::vector{at.x, at.y, at.z}), (std::vector{0.1F, -2.0F, 3e30F}));
  EXPECT_THAT((std::vector{wits_make_position(1, 2, 3, nullptr),
                           wits_read_position(&kOne, &at),
                           wits_read_position(nullptr, &at),
                           wits_read_position(&value, nullptr)}),
              Each(WITS_BAD_ARGUMENT));
}

TEST_F(CAbiTest, PositionsComeBackAsPlacesAndParams) {
  ASSERT_EQ(Load(R"(format: 1
world: {exit: position}
facts: {home: position}
behaviors:
  errand: {steps: [{job: go, target: home, params: {then: {is: world.exit}}}]}
  idle: {}
archetypes: {cook: {behaviors: [errand]}, cat: {behaviors: [idle]}})"),
            WITS_OK)
      << wits_pack_error(pack_);
  ASSERT_EQ(Embed(nullptr), WITS_OK);
  wits_value exit = {};
  wits_make_position(4, 5, 6, &exit);
  wits_set_world(client_, wits_fact_named(client_, "exit"), &exit);
  wits_add_entity(client_, 1, "cook");
  wits_add_entity(client_, 2, "cat");
  wits_set_position(client_, 1, wits_fact_named(client_, "home"), 1, -2, 0.1F);
  ASSERT_EQ(wits_submit(client_, 0), WITS_OK);
  ASSERT_EQ(Wait(), WITS_OK);

  ASSERT_EQ(decisions_->order_count, 2);
  const wits_order& order = *decisions_->orders[0];
  ASSERT_NE(order.at, nullptr);
  EXPECT_THAT((std::vector{order.at->x, order.at->y, order.at->z}),
              ElementsAre(1, -2, 0.1F));
  ASSERT_EQ(order.param_count, 1);
  wits_position then = {};
  ASSERT_EQ(wits_read_position(&order.params[0].value, &then), WITS_OK);
  EXPECT_THAT((std::vector{then.x, then.y, then.z}), ElementsAre(4, 5, 6));
  EXPECT_EQ(decisions_->orders[1]->at, nullptr);
}

TEST_F(CAbiTest, ASpawnSaysWhatWasRequested) {
  ASSERT_EQ(Load(R"(format: 1
arenas:
  yard:
    zones: {woods: {spawn_points: [oak], entry_points: [wall]}}
    entry_points: {wall: {at: [0, 9, 0], animation: vault}}
archetypes: {cat: {}})"),
            WITS_OK)
      << wits_pack_error(pack_);
  ASSERT_EQ(Embed(nullptr), WITS_OK);
  wits_request_spawn(client_, 1, "yard", "cat", "strays");
  ASSERT_EQ(wits_submit(client_, 0), WITS_OK);
  ASSERT_EQ(Wait(), WITS_OK);
  ASSERT_EQ(decisions_->spawn_count, 1);
  const wits_spawn& spawn = *decisions_->spawns[0];
  EXPECT_THAT((std::vector<std::string>{spawn.point, spawn.arena,
                                        spawn.archetype, spawn.group}),
              ElementsAre("oak", "yard", "cat", "strays"));
}

TEST_F(CAbiTest, NewerHeaderIsRefusedAndItsClientOnlySaysWhy) {
  EXPECT_EQ(wits_abi_version(), kAbi);
  EXPECT_EQ(Embed(nullptr, kAbi + 1), WITS_BAD_VERSION);
  EXPECT_THAT(CallEverything(client_), Each(WITS_CLOSED));
  EXPECT_THAT(Error(), HasSubstr(wits_version()));
  EXPECT_EQ(wits_connect(0, nullptr, nullptr, NewClient()), WITS_BAD_VERSION);
  EXPECT_EQ(wits_pack_from_disk(kAbi + 1, ".", NewPack()), WITS_BAD_VERSION);
  EXPECT_THAT(wits_pack_error(pack_), HasSubstr("WITS_ABI_VERSION"));
}

TEST_F(CAbiTest, BadOptionsAreRefusedByName) {
  wits_match_options match = {};
  for (const size_t size :
       {size_t{0}, offsetof(wits_match_options, language) - 8,
        sizeof match + 8}) {
    match.size = size;
    EXPECT_EQ(Embed(&match), WITS_BAD_ARGUMENT);
    EXPECT_THAT(Error(), HasSubstr("sizeof(wits_match_options)"));
  }
  match = {.size = sizeof match, .checkpoint_size = 5};
  EXPECT_EQ(Embed(&match), WITS_BAD_ARGUMENT);
  match = {.size = sizeof match, .checkpoint = ""};
  EXPECT_EQ(Embed(&match), WITS_BAD_ARGUMENT);

  const wits_embedded_options no_pack{.size = sizeof no_pack};
  EXPECT_EQ(wits_embed(kAbi, &no_pack, nullptr, NewClient()),
            WITS_BAD_ARGUMENT);
  EXPECT_THAT(Error(), HasSubstr("pack is NULL"));
  EXPECT_EQ(wits_embed(kAbi, nullptr, nullptr, NewClient()), WITS_BAD_ARGUMENT);
  EXPECT_EQ(wits_connect(kAbi, nullptr, nullptr, NewClient()),
            WITS_BAD_ARGUMENT);
  EXPECT_THAT(Error(), HasSubstr("wits_remote_options"));
}

TEST_F(CAbiTest, BadFilesAreRefused) {
  EXPECT_EQ(wits_pack_from_disk(kAbi, nullptr, NewPack()), WITS_BAD_ARGUMENT);
  EXPECT_EQ(wits_pack_from_memory(kAbi, nullptr, 1, NewPack()),
            WITS_BAD_ARGUMENT);
  for (const wits_file file :
       {wits_file{nullptr, "", 0}, wits_file{"pack.yaml", nullptr, 1},
        wits_file{"pack.yaml", "", SIZE_MAX}}) {
    EXPECT_EQ(wits_pack_from_memory(kAbi, &file, 1, NewPack()),
              WITS_BAD_ARGUMENT);
    EXPECT_THAT(wits_pack_error(pack_), StartsWith("files[0]"));
  }
  ASSERT_EQ(wits_pack_describe(pack_, &info_), WITS_OK);
  EXPECT_STREQ(info_->name, "");
}

TEST_F(CAbiTest, PackIsDescribedAndItsMistakesAreLocated) {
  ASSERT_EQ(wits_pack_describe(pack_, &info_), WITS_OK);
  EXPECT_STREQ(info_->name, "guards");
  EXPECT_STREQ(info_->version, "2");
  ASSERT_EQ(wits_submit(client_, 0), WITS_OK);
  ASSERT_EQ(Wait(), WITS_OK);
  EXPECT_STREQ(info_->revision, decisions_->revision);

  EXPECT_EQ(Load("format: 1\nbehaviors: {flee: {when: helth}}"), WITS_BAD_PACK);
  ASSERT_EQ(wits_pack_describe(pack_, &info_), WITS_OK);
  ASSERT_EQ(info_->message_count, 1);
  const wits_pack_message& error = *info_->messages[0];
  EXPECT_STREQ(error.file, "pack.yaml");
  EXPECT_EQ(error.line, 2);
  EXPECT_EQ(error.column, 26);
  EXPECT_EQ(error.is_error, 1);
  EXPECT_THAT(error.message, HasSubstr("helth"));
  EXPECT_EQ(Embed(nullptr), WITS_BAD_PACK);
  EXPECT_THAT(Error(), StartsWith("pack.yaml:2:26: error: "));
}

TEST_F(CAbiTest, BacklogIsFullOrMerged) {
  wits_match_options match{.size = sizeof match, .max_pending_ticks = 1};
  ASSERT_EQ(Embed(&match), WITS_OK);
  EXPECT_EQ(wits_poll(client_, &decisions_), WITS_NOT_YET);
  EXPECT_EQ(wits_wait_for_checkpoint(client_, 1, &data_, &size_), WITS_NOT_YET);
  EXPECT_EQ(wits_submit(client_, 0), WITS_OK);
  EXPECT_EQ(wits_submit(client_, 1), WITS_FULL);
  ASSERT_EQ(wits_get_status(client_, &status_), WITS_OK);
  EXPECT_EQ(status_->pending_ticks, 1);

  match.merge_ticks = 1;
  ASSERT_EQ(Embed(&match), WITS_OK);
  EXPECT_EQ(wits_submit(client_, 0), WITS_OK);
  EXPECT_EQ(wits_submit(client_, 1), WITS_OK);
  EXPECT_EQ(wits_submit(client_, 2), WITS_MERGED);
}

TEST_F(CAbiTest, ClosedClientStillGivesTheAnswersThatItHas) {
  const wits_embedded_options options{
      .size = sizeof options, .pack = pack_, .max_entities = 1};
  ASSERT_EQ(wits_embed(kAbi, &options, nullptr, NewClient()), WITS_OK);
  for (const wits_id id : {1, 2}) {
    wits_add_entity(client_, id, "guard");
    ASSERT_EQ(wits_submit(client_, 0), WITS_OK);
  }
  ASSERT_EQ(Wait(), WITS_OK);
  EXPECT_EQ(Wait(), WITS_CLOSED);
  EXPECT_STREQ(decisions_->orders[0]->job, "patrol");
  EXPECT_THAT(Error(), HasSubstr("max_entities"));
  EXPECT_EQ(wits_submit(client_, 1), WITS_CLOSED);
  EXPECT_EQ(wits_request_checkpoint(client_), WITS_CLOSED);
  ASSERT_EQ(wits_get_status(client_, &status_), WITS_OK);
  EXPECT_EQ(status_->state, WITS_STATE_CLOSED);
}

}  // namespace
