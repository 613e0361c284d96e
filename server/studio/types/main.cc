// Prints web/src/routes.generated.ts.
#include <iostream>
#include <string>

#include "core/base/text.h"
#include "server/studio/routes.h"

int main() {
  wits::TypeScript types;
  std::string table;
  for (const wits::studio::Route& route : wits::studio::AllRoutes()) {
    types.set_is_read(true);
    const std::string request = route.request_type(types);
    types.set_is_read(false);
    table += wits::Cat("  ", route.name, ": [", request, ", ",
                       route.answer_type(types), "];\n");
  }
  const absl::StatusOr<std::string> declarations = types.Declarations();
  if (!declarations.ok()) {
    std::cerr << declarations.status().message();
    return 1;
  }
  std::cout << "// Generated from server/studio/*_routes.cc, which say what "
               "each field means.\n"
               "// Do not edit: run `ninja -C build studio_types`.\n\n"
               "/** Each route's request, then its answer. */\n"
               "export interface Routes {\n"
            << table << "}\n"
            << *declarations;
  return 0;
}
