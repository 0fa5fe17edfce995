// Runs the stages in order, from decoded pixels to the result.
#pragma once

#include <exception>
#include <functional>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "engine/options.hpp"
#include "image/raster.hpp"
#include "page/page.hpp"

namespace recto {

class EngineCore;
class Progress;
struct PageContext;
struct PageRecord;

struct PageTask {
  const Raster* raster = nullptr;
  Deadline deadline;
  Progress* progress = nullptr;
  // Text that needs no reading, such as a PDF's own, on the stored raster. Each ends at any wide
  // gap, so a table's cell is one. They are ordered with the lines that are read, and replace those
  // that they cover.
  std::span<const Line> known_lines{};
  // If set, it is shown the lines before any is rejected.
  std::function<void(const PageContext&, const PageRecord&)> before_filter{};
};

struct PageOutcome {
  Page page;
  std::exception_ptr failure;  // If set, `page` is empty.
};

// Reads pages together, so that their lines share batches. A page's result does not depend on the
// others, and neither does its failure.
std::vector<PageOutcome> read_pages(const EngineCore& engine, std::span<const PageTask> tasks,
                                    const ReadOptions& options);

}  // namespace recto
