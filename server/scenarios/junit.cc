#include "server/scenarios/junit.h"

#include <map>
#include <sstream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "pugixml.hpp"

#include "core/base/text.h"
#include "server/scenarios/yaml_text.h"

namespace wits {
namespace {

void Set(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = Printable(text).c_str();
}

void AddCounters(pugi::xml_node node) {
  for (const char* name : {"tests", "failures", "errors"})
    node.append_attribute(name) = 0;
}

// Counts one more in the suite of `test`, and in the whole.
void Count(pugi::xml_node test, const char* counter) {
  for (const pugi::xml_node node : {test.parent(), test.parent().parent()})
    node.attribute(counter) = node.attribute(counter).as_int() + 1;
}

class JunitReport {
 public:
  JunitReport() : root_(document_.append_child("testsuites")) {
    AddCounters(root_);
  }

  pugi::xml_node AddCase(std::string_view name, SourcePos pos) {
    pugi::xml_node& suite = suites_[pos.file];
    if (suite.empty()) {
      suite = root_.append_child("testsuite");
      Set(suite, "name", pos.file);
      AddCounters(suite);
    }
    pugi::xml_node test = suite.append_child("testcase");
    Set(test, "name", name);
    Set(test, "classname", pos.file);
    Set(test, "file", pos.file);
    test.append_attribute("line") = pos.line;
    Count(test, "tests");
    return test;
  }

  std::string Text() const {
    std::ostringstream text;
    document_.save(text, "  ");
    return text.str();
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node root_;
  std::map<std::string_view, pugi::xml_node> suites_;
};

void AddFailures(std::span<const Failure> failures, pugi::xml_node test) {
  std::string details;
  for (const auto& [pos, message, explanation] : failures) {
    details += Printable(Cat(Describe(pos), ": ", message)) + "\n";
    for (const absl::string_view line :
         absl::StrSplit(explanation, '\n', absl::SkipEmpty())) {
      details += Printable({line.data(), line.size()}) + "\n";
    }
  }
  const pugi::xml_node failure = test.append_child("failure");
  Set(failure, "message", failures.front().message);
  failure.text() = details.c_str();
  Count(test, "failures");
}

}  // namespace

std::string ToJunitXml(std::span<const ScenarioResult> results,
                       const Diagnostics& diagnostics) {
  JunitReport report;
  for (const Diagnostic& each : diagnostics.all()) {
    if (each.level != Level::kError) continue;
    pugi::xml_node test =
        report.AddCase(Cat("line ", each.line, ", column ", each.column),
                       {each.file, each.line});
    Set(test.append_child("error"), "message", each.message);
    Count(test, "errors");
  }
  for (const auto& [name, failures, seconds] : results) {
    const pugi::xml_node test = report.AddCase(name.text, name.pos);
    Set(test, "time", absl::StrFormat("%.3f", seconds));
    if (!failures.empty()) AddFailures(failures, test);
  }
  return report.Text();
}

}  // namespace wits
