#include "base/unicode.hpp"

#include "support/check.hpp"

using namespace recto;
using namespace std::string_view_literals;

TEST(bytes_that_are_not_utf8_count_as_one_replacement_each) {
  ck_assert(code_points("a\xFFé\xE2\x82") == U"a\uFFFDé\uFFFD\uFFFD");
  ck_assert(is_utf8("añ日😀"));
  ck_assert(!is_utf8("\xED\xA0\x80"));  // A surrogate.
  ck_assert(!is_utf8("\xC0\xAF"));      // An overlong slash.
}

TEST(normalising_composes_accents) { ASSERT_TEXT(composed("Ko\u0308ln"), "Köln"); }

TEST(text_files_are_read_as_editors_save_them) {
  for (const std::string_view saved :
       {"é€\n"sv, "\xEF\xBB\xBFé€\n"sv, "\xE9\x80\n"sv, "\xFF\xFE\xE9\0\xAC\x20\n\0"sv,
        "\xFE\xFF\0\xE9\x20\xAC\0\n"sv, "\xE9\0\xAC\x20\n\0"sv, "\0\xE9\x20\xAC\0\n"sv}) {
    ASSERT_TEXT(decode_text_file(saved), "é€\n");
  }
  ASSERT_TEXT(decode_text_file("\xFF\xFE\x3D\xD8\x00\xDE"sv), "😀");
}
