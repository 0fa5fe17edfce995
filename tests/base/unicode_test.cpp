#include "base/unicode.hpp"

#include "support/check.hpp"

using namespace recto;

TEST(bytes_that_are_not_utf8_count_as_one_replacement_each) {
  ck_assert(code_points("a\xFFé\xE2\x82") == U"a\uFFFDé\uFFFD\uFFFD");
  ck_assert(is_utf8("añ日😀"));
  ck_assert(!is_utf8("\xED\xA0\x80"));  // A surrogate.
  ck_assert(!is_utf8("\xC0\xAF"));      // An overlong slash.
}

TEST(normalising_composes_accents) { ASSERT_TEXT(composed("Ko\u0308ln"), "Köln"); }
