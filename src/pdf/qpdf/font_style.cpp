#include "pdf/qpdf/font_style.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace recto::pdf {

// Writers fill in descriptors carelessly, so the name counts too. Those of TeX's fonts are coded.
TypeStyle style_of_font(const Object& font) {
  constexpr int fixed_pitch_flag = 1;
  constexpr int italic_flag = 1 << 6;
  constexpr int force_bold_flag = 1 << 18;
  const std::vector<Object> descendants = items(member(font, "/DescendantFonts"));
  const Object descriptor = member(descendants.empty() ? font : descendants[0], "/FontDescriptor");
  const int flags = int(std::clamp(number_of(member(descriptor, "/Flags")), 0.0, 1e9));

  std::string name = name_of(member(font, "/BaseFont"));
  name.erase(0, name.find('+') + 1);  // The tag of a subset.
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  const auto has = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return name.find(part) != std::string::npos; });
  };

  std::vector<double> widths = numbers_of(member(font, "/Widths"));
  std::erase(widths, 0.0);
  const bool has_one_width =
      widths.size() > 12 && std::ranges::count(widths, widths[0]) == std::ssize(widths);
  // Chinese and Japanese fonts say that they are of fixed width.
  const bool says_fixed = descendants.empty() && (flags & fixed_pitch_flag) != 0;
  return {.bold = (flags & force_bold_flag) != 0 ||
                  number_of(member(descriptor, "/FontWeight")) >= 600 ||
                  has({"bold", "black", "heavy", "demi", "l-medi", "cmbx", "cmb10", "cmssbx",
                       "sfbx", "sfsx", "tinetb"}),
          .italic = (flags & italic_flag) != 0 ||
                    std::abs(number_of(member(descriptor, "/ItalicAngle"))) > 4 ||
                    has({"ital", "obli", "-it", "slant", "cmti", "cmsl", "sfti"}),
          .fixed_width = says_fixed || has_one_width || (has({"mono"}) && !has({"monotype"})) ||
                         has({"courier", "consol", "nimbusmon", "cmtt", "cmsltt", "sftt", "menlo",
                              "codepro"})};
}

}  // namespace recto::pdf
