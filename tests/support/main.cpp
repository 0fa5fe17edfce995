// The main() of every Check program. CK_RUN_CASE=NAME runs one test.
#include "support/check.hpp"

namespace recto::test {
namespace {

// Only a guard against hangs: no test asserts a time.
constexpr double timeout_seconds = 300;

Suite* suite() {
  static Suite* const all = suite_create("recto");
  return all;
}

}  // namespace

bool enrol(const TTest* test, int turns) noexcept {
  TCase* const test_case = tcase_create(test->name);
  tcase_set_timeout(test_case, timeout_seconds);
  tcase_add_loop_test(test_case, test, 0, turns);
  suite_add_tcase(suite(), test_case);
  return true;
}

}  // namespace recto::test

int main() {
  SRunner* const runner = srunner_create(recto::test::suite());
  const bool speaks_tap = srunner_has_tap(runner) != 0;
  srunner_run_all(runner, speaks_tap ? CK_SILENT : CK_NORMAL);
  const int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  // The TAP driver counts failures itself, and takes a non-zero status for a crash.
  return failed == 0 || speaks_tap ? 0 : 1;
}
