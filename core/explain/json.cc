#include "core/explain/json.h"

#include "core/json/forms.h"

namespace wits {

std::string ToJsonLine(const Account& account) {
  return JsonWriter::Print([&](JsonWriter out) {
    WriteJson(account.explanation, out);
    if (account.why_not) WriteJson(*account.why_not, out.AddMember("why_not"));
  });
}

}  // namespace wits
