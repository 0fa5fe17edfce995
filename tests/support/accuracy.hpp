// How far a text is from the truth.
#pragma once

#include <string_view>

#include "support/check.hpp"

namespace recto::test {

// In code points, after composing them and making one space of each run of white space.
int edit_distance(std::string_view text, std::string_view truth);

// The edit distance as a percentage of the length of the truth.
double character_error(std::string_view text, std::string_view truth);

}  // namespace recto::test

#define ASSERT_READS(actual, truth, most_percent)                                           \
  do {                                                                                      \
    const std::string actual_text{std::string_view{actual}};                                \
    const double error_percent = ::recto::test::character_error(actual_text, truth);        \
    ck_assert_msg(error_percent <= (most_percent), "%.1f%% wrong in \"%s\"", error_percent, \
                  actual_text.c_str());                                                     \
  } while (false)
