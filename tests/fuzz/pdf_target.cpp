#include <algorithm>

#include "base/byte_reader.hpp"
#include "base/unicode.hpp"
#include "engine/own_lines.hpp"
#include "fuzz/targets.hpp"
#include "kernels/kernels.hpp"
#include "pdf/scan_image.hpp"

namespace recto::fuzz {
namespace {

// On a page of stripes, all of which are text.
void take_words(std::string_view list) {
  constexpr Point size{96, 64};
  std::vector<uint8_t> mask(size_t{3} * size.x * size.y);
  for (size_t i = 0; i < mask.size(); ++i) mask[i] = i / 6 % 3 == 0 ? 0 : 255;
  std::vector<uint8_t> appearance = mask;
  const auto read_nothing = [](const std::vector<Plane>& crops) {
    return std::vector<std::vector<pdf::CropWord>>(crops.size());
  };
  const std::vector<pdf::OwnLine> lines =
      pdf::take_own_text(pdf::parse_word_list(list),
                         {{appearance.data(), size}, {mask.data(), size}, {}}, read_nothing, {});
  for (const Line& line : own_lines(lines, size, {})) {
    expect(Box{0, 0, size.x, size.y}.contains(line.box), "a line lies in its page");
    for (const Word& word : line.words) expect(is_utf8(word.text), "a word is UTF-8");
  }
}

}  // namespace

void pdf_file(Input input) {
  constexpr int most_pages = 3;
  constexpr Limits small{.page_pixels = 1 << 20, .page_bytes = 64 << 20};
  static const Kernels kernels = kernels_for(best_isa());
  if (as_text(input).starts_with('<')) return take_words(as_text(input));
  const auto open = [](Input bytes) {
    std::unique_ptr<pdf::Parser> parser;
    pdf::throw_if(
        pdf::qpdf_module().open_parser(pdf::view_of(FileBytes::borrow(bytes)), "", parser));
    return parser;
  };
  const std::unique_ptr<pdf::Parser> parser = open(input);
  for (int page = 0; page < std::min(parser->page_count(), most_pages); ++page) {
    pdf::PageContent content;
    pdf::throw_if(parser->parse({page, true, true, small, {}}, content));
    expect(!content.frame.box.empty(), "a page has an area");
    if (content.layers > 0) {
      const std::vector<uint8_t> cut_out(content.cut_out.begin(), content.cut_out.end());
      expect(open(cut_out)->page_count() == content.layers, "each layer is a page");
    }
    if (const auto image =
            content.scan ? image_of(*content.scan, content.frame, small) : std::nullopt) {
      expect(image->decode(0, kernels, small, {}).luma.size() == content.scan->size,
             "a scan has one size");
    }
  }
}

}  // namespace recto::fuzz
