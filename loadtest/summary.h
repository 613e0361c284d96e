// How a load test's result is shown. Each function returns whole lines, except
// for ProgressLine.
#ifndef WITS_LOADTEST_SUMMARY_H_
#define WITS_LOADTEST_SUMMARY_H_

#include <string>

#include "loadtest/plan.h"
#include "loadtest/run.h"

namespace wits::loadtest {

std::string ProgressLine(const Plan& plan, const Result& result);
std::string TextSummary(const Plan& plan, const Result& result);
std::string JsonSummary(const Plan& plan, const Result& result);

// Errors and warnings; empty after a clean run.
std::string Complaints(const Result& result);

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_SUMMARY_H_
