// Says what may be missing from a page's result.

#include <string>

#include "engine/confidence.hpp"
#include "engine/place.hpp"
#include "engine/stages.hpp"

namespace recto {

std::vector<Warning> warnings_for(const PageContext& context, const Raster& raster,
                                  const PageRecord& page) {
  std::vector<Warning> warnings;
  const Box whole = raster.luma.box();
  if (!raster.damage.empty())
    warnings.push_back({WarningKind::damaged_image, whole, raster.damage});
  if (!raster.unread.empty()) warnings.push_back({WarningKind::unread_text, whole, raster.unread});

  const std::string language = "\"" + context.engine.language(0).name + "\"";
  Box box;
  int unread = 0;
  for (const LineRecord& line : page.lines) {
    if (!line.rejected || !looks_like_text(line.shape())) continue;
    box = united(box, line.shape().box);
    ++unread;
  }
  if (unread > 0) {
    const Box placed = RasterMapping(page.source->image, raster.luma.size())(box);
    const std::string lines =
        unread == 1 ? "1 line that looks" : std::to_string(unread) + " lines that look";
    warnings.push_back({WarningKind::unread_text, placed,
                        lines + " like text could not be read, from x " +
                            std::to_string(placed.left) + ", y " + std::to_string(placed.top) +
                            "; look there for handwriting, poor print or a language other than " +
                            language});
  }
  const ConfidenceStats stats = stats_of(page);
  if (stats.characters >= 20 && stats.mean() < 60 * percent) {
    warnings.push_back({WarningKind::low_confidence, whole,
                        "confidence is low throughout (" + std::to_string(stats.mean() / percent) +
                            "%); check that the language is " + language +
                            ", or try a better scan"});
  }
  return warnings;
}

}  // namespace recto
