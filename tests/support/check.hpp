// Check, made comfortable from C++. Each test file includes this and defines tests with TEST.
#pragma once

#include <string>
#include <string_view>

#include "base/error.hpp"

#include <check.h>
#undef fail  // Check's macro breaks the standard stream headers.

namespace recto::test {

// Adds a test to this program's suite, to be run with `_i` from 0 to `turns` - 1.
bool enrol(const TTest* test, int turns) noexcept;

// Ends the test and reports it as skipped, for want of something that is not installed.
[[noreturn]] void skip(const std::string& reason);

// The error that `action` throws. Fails the test if it throws none.
template <typename Action>
Error error_of(Action&& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  ck_abort_msg("expected an error");
  return {Status::internal, ""};
}

}  // namespace recto::test

#define LOOP_TEST(name, turns)                                                        \
  static void name##_body(int _i);                                                    \
  static const TTest name##_test = {#name, name##_body, __FILE__, __LINE__};          \
  static const bool name##_enrolled = ::recto::test::enrol(&name##_test, int(turns)); \
  static void name##_body([[maybe_unused]] int _i)

#define TEST(name) LOOP_TEST(name, 1)

// Unlike ck_assert_str_eq, these keep a temporary string alive.
#define ASSERT_TEXT(actual, expected)                             \
  do {                                                            \
    const std::string actual_text{std::string_view{actual}};      \
    const std::string expected_text{std::string_view{expected}};  \
    ck_assert_str_eq(actual_text.c_str(), expected_text.c_str()); \
  } while (false)

#define ASSERT_CONTAINS(actual, part)                                                      \
  do {                                                                                     \
    const std::string actual_text{std::string_view{actual}};                               \
    const std::string part_text{std::string_view{part}};                                   \
    ck_assert_msg(actual_text.find(part_text) != std::string::npos, "\"%s\" lacks \"%s\"", \
                  actual_text.c_str(), part_text.c_str());                                 \
  } while (false)
