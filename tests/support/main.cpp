// The main() of every Check program. It speaks TAP. CK_RUN_CASE=NAME runs one test.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "support/check.hpp"

namespace recto::test {
namespace {

// Only a guard against hangs: no test asserts a time.
constexpr double timeout_seconds = 300;

// Check has no skips, so one is a failure whose message starts with this.
constexpr std::string_view skip_mark = "# SKIP ";

Suite* suite() {
  static Suite* const all = suite_create("recto");
  return all;
}

// Returns whether the test failed.
bool report(int number, TestResult* result) {
  std::string message = tr_msg(result);
  std::ranges::replace(message, '\n', ' ');
  if (tr_rtype(result) == CK_PASS) {
    std::printf("ok %d - %s\n", number, tr_tcname(result));
  } else if (message.starts_with(skip_mark)) {
    std::printf("ok %d - %s %s\n", number, tr_tcname(result), message.c_str());
  } else {
    std::printf("not ok %d - %s\n# %s:%d: %s\n", number, tr_tcname(result), tr_lfile(result),
                tr_lno(result), message.c_str());
    return true;
  }
  return false;
}

}  // namespace

bool enrol(const TTest* test, int turns) noexcept {
  TCase* const test_case = tcase_create(test->name);
  tcase_set_timeout(test_case, timeout_seconds);
  tcase_add_loop_test(test_case, test, 0, turns);
  suite_add_tcase(suite(), test_case);
  return true;
}

void skip(const std::string& reason) {
  ck_abort_msg("%s%s", skip_mark.data(), reason.c_str());  // NOLINT(bugprone-*): it is a literal.
  std::abort();
}

}  // namespace recto::test

int main() {
  check_set_max_msg_size(1 << 20);  // A failure may show a whole page of text.
  SRunner* const runner = srunner_create(recto::test::suite());
  srunner_run_all(runner, CK_SILENT);
  TestResult** const results = srunner_results(runner);
  const int count = srunner_ntests_run(runner);
  std::printf("1..%d\n", count);
  int number = 0;
  int failed = 0;
  for (TestResult* const result : std::span(results, size_t(count))) {
    failed += recto::test::report(++number, result) ? 1 : 0;
  }
  std::free(static_cast<void*>(results));  // NOLINT(cppcoreguidelines-no-malloc)
  srunner_free(runner);
  return failed == 0 ? 0 : 1;
}

// For LeakSanitizer: Fontconfig keeps its configuration in a way that looks like a leak.
extern "C" __attribute__((visibility("default"))) const char* __lsan_default_suppressions() {
  return "leak:libfontconfig\n";
}

// For ThreadSanitizer: Pango finds fonts on threads of its own, under locks that it cannot see.
extern "C" __attribute__((visibility("default"))) const char* __tsan_default_suppressions() {
  return "race:libfontconfig\nrace:libglib\nrace:libpango\n";
}
