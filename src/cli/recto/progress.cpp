#include "cli/recto/progress.hpp"

#include "cli/common/console.hpp"

namespace recto::cli {

void show_progress(StatusLine& line, double fraction, size_t pages) {
  if (fraction <= 0 || fraction >= 1) return;
  line.update([&](size_t columns) {
    const double seconds = line.seconds();
    return with_bar(fraction,
                    std::to_string(int(fraction * 100)) + "%  " + counted(pages, "page") + "  " +
                        fixed(double(pages) / seconds, 1) + " pages/s  " +
                        clock_time(seconds * (1 - fraction) / fraction) + " left",
                    columns);
  });
}

}  // namespace recto::cli
