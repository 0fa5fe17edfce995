#include "engine/warnings.hpp"

#include <string>

#include "engine/judge.hpp"
#include "engine/place.hpp"

namespace recto {

std::vector<Warning> warnings_for(const PageWork& work, const Raster& raster,
                                  const Attempt& attempt, std::span<const int> unread) {
  std::vector<Warning> warnings;
  const Box page = raster.luma.box();
  if (!raster.damage.empty()) warnings.push_back({WarningKind::damaged_image, page, raster.damage});

  const std::string language = "\"" + work.engine.language(0).name + "\"";
  if (!unread.empty()) {
    Box box;
    for (const int line : unread) box = united(box, attempt.lines.all[line].box);
    const Box placed = Placement(attempt.sheet.view, raster.luma.size())(box);
    const std::string lines = unread.size() == 1
                                  ? "1 line that looks"
                                  : std::to_string(unread.size()) + " lines that look";
    warnings.push_back({WarningKind::unread_text, placed,
                        lines + " like text could not be read, from x " +
                            std::to_string(placed.left) + ", y " + std::to_string(placed.top) +
                            "; look there for handwriting, poor print or a language other than " +
                            language});
  }
  const Tally tally = tally_of(attempt.readings);
  if (tally.characters >= 20 && tally.mean() < 60 * percent) {
    warnings.push_back({WarningKind::low_confidence, page,
                        "confidence is low throughout (" + std::to_string(tally.mean() / percent) +
                            "%); check that the language is " + language +
                            ", or try a better scan"});
  }
  return warnings;
}

}  // namespace recto
