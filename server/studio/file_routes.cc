#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

constexpr size_t kMostDrafts = 64;
constexpr size_t kMostDiagnostics = 1000;

absl::StatusOr<std::vector<Draft>> ReadDrafts(const Call& call) {
  if (!call.workspace.editable()) {
    return absl::PermissionDeniedError(
        "editing needs `wits serve PACK --edit`");
  }
  std::vector<Draft> drafts;
  std::set<std::string> paths;
  for (const Arguments& each : call.args.Objects("drafts", kMostDrafts)) {
    drafts.push_back(
        {each.Text("path"), each.Text("text"), each.Text("version")});
    if (!each.Has("text") || !paths.insert(drafts.back().path).second) {
      return absl::InvalidArgumentError(
          Cat(Quoted(drafts.back().path), " must be given one text"));
    }
  }
  if (!call.args.status().ok()) return call.args.status();
  return drafts;
}

Json Report(const Diagnostics& diagnostics) {
  return DiagnosticsJson({diagnostics.all().begin(), diagnostics.all().end()});
}

}  // namespace

Json DiagnosticsJson(std::vector<Diagnostic> diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, &Diagnostic::level);
  diagnostics.resize(std::min(diagnostics.size(), kMostDiagnostics));
  Json list = Json::array();
  for (const Diagnostic& each : diagnostics) {
    list.push_back({{"file", each.file},
                    {"line", each.line},
                    {"column", each.column},
                    {"level", NameOf(each.level)},
                    {"message", each.message}});
  }
  return list;
}

Answer FilesRoute(const Call& call) {
  return Json{{"paths", call.workspace.List(call.pack)}};
}

Answer FileRoute(const Call& call) {
  const auto draft = call.workspace.Open(call.pack, call.args.Text("path"));
  if (!draft.ok()) return draft.status();
  return Json{{"path", draft->path},
              {"text", draft->text},
              {"version", draft->version}};
}

Answer CheckRoute(const Call& call) {
  const auto drafts = ReadDrafts(call);
  if (!drafts.ok()) return drafts.status();
  const auto loaded = call.workspace.Try(call.pack, *drafts);
  if (!loaded.ok()) return loaded.status();
  return Json{{"diagnostics", Report(loaded->diagnostics)}};
}

Answer SaveRoute(const Call& call) {
  auto drafts = ReadDrafts(call);
  if (!drafts.ok()) return drafts.status();
  const auto loaded = call.workspace.Try(call.pack, *drafts);
  if (!loaded.ok()) return loaded.status();
  if (loaded->pack == nullptr)
    return FirstError(*loaded, "nothing was saved: ");
  const absl::Status saved = call.workspace.Save(call.pack, *drafts);
  if (!saved.ok()) return saved;
  call.host.packs().ReloadNow();
  Json versions = Json::object();
  for (const Draft& draft : *drafts) versions[draft.path] = draft.version;
  return Json{{"versions", std::move(versions)}};
}

}  // namespace wits::studio
