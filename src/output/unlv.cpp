// The Latin-1 text of the UNLV accuracy tests.
#include "base/unicode.hpp"
#include "output/escape.hpp"
#include "output/formats.hpp"
#include "output/lines.hpp"
#include "output/text.hpp"

namespace recto {
namespace {

char latin_1(char32_t point) {
  constexpr std::u32string_view from = U"‘’“”—€•";
  constexpr std::string_view to = "''\"\"-\xA2\xB7";
  if (point <= 0xFF) return char(point);
  const size_t index = from.find(point);
  return index == std::u32string_view::npos ? '~' : to[index];
}

class UnlvWriter : public Writer {
 public:
  void add(const Page& page, const PageSource& /*source*/, std::string& out) override {
    for_each_line(page, [&](const Line& line, const Paragraph& /*paragraph*/) {
      for (const char32_t point : code_points(on_one_line(line_text(line)))) out += latin_1(point);
      out += '\n';
    });
    out += '\n';
  }
};

}  // namespace

std::unique_ptr<Writer> make_unlv_writer(const WriterOptions& /*options*/) {
  return std::make_unique<UnlvWriter>();
}

}  // namespace recto
