#include "base/text_file.hpp"

#include "support/check.hpp"

using namespace recto;
using namespace std::string_view_literals;

TEST(text_is_the_same_however_it_is_saved) {
  for (const std::string_view saved :
       {"é\n€\n"sv, "\uFEFFé\r\n€\r\n"sv, "é\r€\r"sv, "\uFEFFé\n\uFEFF€\n"sv,
        "\xFF\xFE\xE9\0\r\0\n\0\xAC\x20\n\0"sv, "\xFE\xFF\0\xE9\0\r\x20\xAC\0\n"sv}) {
    ASSERT_TEXT(decode_text(saved, "a.txt"), "é\n€\n");
  }
  ASSERT_TEXT(decode_text("\xFF\xFE\x3D\xD8\x00\xDE"sv, "a.txt"), "😀");
  ASSERT_TEXT(decode_text("\xFF\xFE", "a.txt"), "");
}

TEST(other_encodings_are_refused_with_the_line_and_a_way_to_convert) {
  struct Case {
    std::string_view bytes;
    int line;
    const char* encoding;
  };
  for (const auto& [bytes, line, encoding] :
       {Case{"a\r\nb\r\n\xE9\x80"sv, 3, "-f WINDOWS-1252"}, Case{"a\n\0"sv, 2, "-f UTF-16LE"},
        Case{"\xE9\0\n\0"sv, 1, "-f UTF-16LE"}, Case{"\xFF\xFE\0\0x\0\0\0"sv, 1, "-f UTF-32"},
        Case{"\xFF\xFEx\0\n\0\x3D\xD8x\0"sv, 2, "-f UTF-16 "},
        Case{"\xFF\xFEx\0y"sv, 1, "-f UTF-16 "}}) {
    const Error error = test::error_of([saved = bytes] { decode_text(saved, "a.txt"); });
    ASSERT_TEXT(error.parts().file, "a.txt");
    ck_assert_int_eq(error.parts().line, line);
    ASSERT_CONTAINS(error.parts().remedy, encoding);
  }
}
