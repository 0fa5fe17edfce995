#include "output/escape.hpp"

#include "support/check.hpp"

using namespace recto;

TEST(xml_keeps_text_as_text) {
  ASSERT_TEXT(xml_escaped("<a & \"b\"'>\t\né"), "&lt;a &amp; &quot;b&quot;&#39;&gt;&#9;&#10;é");
  ASSERT_TEXT(xml_escaped("\x01\xFF\uFFFF"), "\uFFFD\uFFFD\uFFFD");
}

TEST(json_keeps_text_as_text) {
  ASSERT_TEXT(json_string("\"\\\n\x1F/é\xE9"), "\"\\\"\\\\\\u000a\\u001f/é\uFFFD\"");
}

TEST(markdown_keeps_text_as_text) {
  ASSERT_TEXT(markdown_inline("*a* [b](c) <d> `e` f_g|h &amp; ~i\\"),
              R"(\*a\* \[b\](c) \<d\> \`e\` f\_g\|h \&amp; \~i\\)");
  ASSERT_TEXT(markdown_start("# a"), "\\# a");
  ASSERT_TEXT(markdown_start(markdown_inline("\t- a")), "\\- a");
  ASSERT_TEXT(markdown_start("==="), "\\===");
  ASSERT_TEXT(markdown_start("12. a"), "12\\. a");
  ASSERT_TEXT(markdown_start("3)"), "3\\)");
  ASSERT_TEXT(markdown_start("3.5 - 1"), "3.5 - 1");
}

TEST(decimals_have_no_exponent_and_no_trailing_zeros) {
  ASSERT_TEXT(decimal(1250, 3), "1.25");
  ASSERT_TEXT(decimal(-5, 3), "-0.005");
  ASSERT_TEXT(decimal(100, 2), "1");
  ASSERT_TEXT(decimal(100'000, 3), "100");
  ASSERT_TEXT(decimal(0, 4), "0");
}
