#include "client_sdk/remote/remote_recording.h"

#include <span>
#include <system_error>

#include "client_sdk/recording.h"
#include "core/base/text.h"

namespace wits::sdk {
namespace {

RecordedPack PackOf(const v1::PackSource& source) {
  RecordedPack pack{.origin = {source.folder_name(), source.lone_script()}};
  for (const v1::PackSource::File& file : source.files()) {
    pack.files.emplace(file.path(), file.contents());
  }
  return pack;
}

}  // namespace

RemoteRecording::RemoteRecording(const MatchOptions& match, Mailbox& mailbox,
                                 std::function<void()> on_ready)
    : match_(match),
      mailbox_(mailbox),
      on_ready_(std::move(on_ready)),
      is_on_(!match.record.empty()) {}

void RemoteRecording::Welcomed(const v1::Welcome& welcome, bool exact) {
  if (!is_on_) return;
  withheld_ = welcome.pack_withheld().empty()
                  ? "the server is too old to send its pack; upgrade it, or "
                    "record there with `wits serve --record`"
                  : welcome.pack_withheld();
  if (!writer_) return Start(welcome);
  jumped_ |= !exact;
  Hold(welcome.revision(), welcome.pack());
}

void RemoteRecording::Start(const v1::Welcome& welcome) {
  const auto refuse = [this](const std::string& why) {
    mailbox_.Close(Cat("cannot record to ", match_.record, ": ", why));
  };
  if (!welcome.has_pack()) return refuse(withheld_);
  held_revision_ = welcome.revision();
  RecordedStart start{.start = {.seed = match_.seed,
                                .checkpoint = match_.checkpoint,
                                .language = match_.language},
                      .limits = {.entities = welcome.limits().entities(),
                                 .keys = welcome.limits().keys(),
                                 .bytes = welcome.limits().bytes()},
                      .engine = welcome.engine(),
                      .match = welcome.match()};
  const auto on_start = [this](const absl::Status& status) {
    if (!status.ok()) return mailbox_.Close(std::string(status.message()));
    is_ready_ = true;
    on_ready_();
  };
  try {
    writer_.emplace(match_, std::move(start), PackOf(welcome.pack()), on_start);
  } catch (const std::system_error& error) {
    refuse(Cat("no thread could be started: ", error.what()));
  }
}

void RemoteRecording::Answered(std::shared_ptr<const std::string> request,
                               const std::string& answer) {
  if (is_on_) Add(RecordingWriter::AnsweredTick{std::move(request), answer});
}

void RemoteRecording::Saved(const v1::Checkpoint& checkpoint,
                            const Journal& journal) {
  if (!is_on_) return;
  Hold(checkpoint.revision(), checkpoint.pack());
  // The file is already past a checkpoint from within a replay.
  if (journal.is_behind()) return;
  const uint64_t ticks = journal.ticks_seen();
  const bool is_due =
      ticks % kTicksPerKeyframe == 0 && ticks != ticks_at_keyframe_;
  if (!is_due && !needs_keyframe()) return;
  ticks_at_keyframe_ = ticks;
  if (new_pack_) Add(*std::move(new_pack_));
  new_pack_.reset();
  const std::span<const std::string> names = journal.names();
  Add(Keyframe{.state = {.names = {names.begin(), names.end()},
                         .checkpoint = journal.checkpoint(),
                         .language = match_.language},
               .jump = std::exchange(jumped_, false)});
}

void RemoteRecording::Hold(const std::string& revision,
                           const v1::PackSource& source) {
  if (revision == held_revision_) return;
  if (source.files().empty()) {
    return Stop(absl::FailedPreconditionError(
        Cat("it lacks pack revision ", revision, ", as ", withheld_)));
  }
  held_revision_ = revision;
  new_pack_ = PackOf(source);
}

void RemoteRecording::Add(RecordingWriter::Part part) {
  if (!is_on_ || !writer_) return;
  if (auto status = writer_->Add(std::move(part)); !status.ok()) Stop(status);
}

void RemoteRecording::Stop(const absl::Status& why) {
  is_on_ = false;
  notice_ = RecordingStopped(why);
}

}  // namespace wits::sdk
