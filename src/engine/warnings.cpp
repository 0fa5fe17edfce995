// Says what may be missing from a page's result.

#include <string>
#include <tuple>

#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/stages.hpp"

namespace recto {
namespace {

// Tesseract's models give a clean word about 95%, and one that is wrong half of the time 50%.
int percent_wrong(const EngineCore& engine, const ReadWord& word) {
  const int confidence = word.confidence / percent;
  if (engine.language(size_t(word.language)).model.family().multilingual) return 100 - confidence;
  return std::clamp((94 - confidence) * 5 / 4, 0, 100);
}

// An image of the height of one line, with ink over much of that.
bool is_tight_crop(const Raster& raster, const PreparedPage& page) {
  constexpr int tallest = 100;
  int inked = 0;
  const int height = page.image.grey->height();
  for (int y = 0; y < height; ++y)
    inked += page.ink.runs.row(y).empty() && page.rules.mask.row(y).empty() ? 0 : 1;
  return raster.luma.height() <= tallest && inked * 3 > height;
}

}  // namespace

std::vector<Warning> warnings_for(const PageContext& context, const Raster& raster,
                                  const PageRecord& page) {
  std::vector<Warning> warnings;
  const Box whole = raster.luma.box();
  if (!raster.damage.empty())
    warnings.push_back({WarningKind::damaged_image, whole, raster.damage});
  if (!raster.unread.empty()) warnings.push_back({WarningKind::unread_text, whole, raster.unread});

  const Language& model = context.engine.language(0);
  const std::string language = model.any_language ? "Latin" : '"' + model.name + '"';
  const std::string kind = model.any_language ? "script" : "language";
  Box box;
  int unread = 0;
  int64_t words = 0;
  int64_t wrong = 0;  // Expected, in percent of a word.
  const bool has_text = std::ranges::any_of(page.lines, &LineRecord::has_text);
  if (!has_text && is_tight_crop(raster, *page.source)) std::tie(box, unread) = std::pair(whole, 1);
  for (const LineRecord& line : page.lines) {
    // Beside text, a lone sign or two may as well be an ornament.
    if (line.is_lost && box != whole &&
        (!has_text || line.shape().box.width() >= 4 * line.shape().ascent)) {
      box = united(box, bounds(place_rejected(line, raster.luma.size()).quad));
      ++unread;
    }
    if (line.rejected) continue;
    words += std::ssize(line.reading);
    for (const ReadWord& word : line.reading) wrong += percent_wrong(context.engine, word);
  }
  // One in a great many is more often a stain than a line.
  if (unread > 0 && unread * 200 > words) {
    const std::string lines =
        unread == 1 ? "1 line that looks" : std::to_string(unread) + " lines that look";
    warnings.push_back({WarningKind::unread_text, box,
                        lines + " like text could not be read, from x " + std::to_string(box.left) +
                            ", y " + std::to_string(box.top) +
                            "; look there for handwriting, poor print or a " + kind +
                            " other than " + language});
  }
  constexpr int most_percent_wrong = 10;
  if (wrong >= 100 && wrong > words * most_percent_wrong) {
    warnings.push_back({WarningKind::low_confidence, whole,
                        "confidence is low: about " + std::to_string(wrong / words) +
                            "% of the words may be wrong; check that the " + kind + " is " +
                            language + ", or try a better scan"});
  }
  return warnings;
}

}  // namespace recto
