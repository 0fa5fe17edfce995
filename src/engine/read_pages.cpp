#include "engine/read_pages.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <optional>

#include "engine/assemble.hpp"
#include "engine/initials.hpp"
#include "engine/junk.hpp"
#include "engine/orientation.hpp"
#include "engine/progress.hpp"
#include "engine/recognise.hpp"
#include "engine/second_look.hpp"
#include "engine/sideways.hpp"
#include "engine/warnings.hpp"

namespace recto {
namespace {

// Everything in the result but its blocks and warnings.
Page describe(const PageWork& work, const Raster& raster, const Attempt& attempt) {
  Page page;
  page.size = raster.luma.size();
  page.resolution = raster.resolution;
  for (size_t i = 0; i < work.engine.language_count(); ++i)
    page.languages.push_back(work.engine.language(i).name);
  const PreparedPage& sheet = attempt.sheet;
  const int back = reads_downwards(work, attempt) ? 1 : 0;  // Columns were laid on their side.
  page.quarter_turns = (sheet.view.quarter_turns + back) % 4;
  page.mirrored = sheet.view.mirrored;
  page.skew_millidegrees = sheet.view.tilt + sheet.skew;
  page.upright = sheet.view.from_raster.then(rotation(-sheet.skew))
                     .then(quarter_turns(back, sheet.view.grey->size()));
  return page;
}

// A page on its way through the stages. Only the first reading of its lines is done in company.
class PageReader {
 public:
  PageReader(const EngineCore& engine, const PageTask& task, const ReadOptions& options)
      : raster_(*task.raster),
        progress_(task.progress),
        work_{engine, options, task.deadline, clock_} {}

  void find_lines() { attempt_ = first_attempt(work_, raster_); }

  void ask(std::vector<LineRequest>& requests) {
    first_request_ = requests.size();
    if (!attempt_) return;
    request_all(work_, *attempt_, requests);
    if (progress_ == nullptr) return;
    progress_->expect_lines(int64_t(requests.size() - first_request_));
    for (size_t i = first_request_; i < requests.size(); ++i) requests[i].progress = progress_;
  }

  Page finish(std::optional<std::vector<Reading>>& shared) {
    work_.deadline.check();
    Attempt& attempt = *attempt_;
    if (shared) {
      const auto own = std::span(*shared).subspan(first_request_, attempt.cuts.size());
      std::move(own.begin(), own.end(), attempt.readings.begin());
    } else {
      read_all(work_, attempt);
    }
    if (std::optional<Attempt> better = better_attempt(work_, attempt)) {
      attempt = std::move(*better);
      read_all(work_, attempt);
    }
    const std::vector<Attempt> sideways = read_sideways_text(work_, attempt);
    take_second_look(work_, attempt);
    if (progress_ != nullptr) progress_->reach(Progress::read_again);
    find_initials(attempt);
    const std::vector<int> unread = discard_junk(work_, attempt);
    for (size_t i = 0; i < work_.engine.language_count(); ++i) {
      work_.engine.language(i).decoder.restore_long_s(attempt.readings, int(i));
    }
    work_.deadline.check();

    Page page = describe(work_, raster_, attempt);
    page.warnings = warnings_for(work_, raster_, attempt, unread);
    clock_.time(Stage::assemble, [&] {
      page.blocks = text_blocks(work_, attempt, page.size);
      const auto add = [&](std::vector<Block> blocks) {
        std::move(blocks.begin(), blocks.end(), std::back_inserter(page.blocks));
      };
      for (const Attempt& patch : sideways) add(text_blocks(work_, patch, page.size));
      add(pictures_and_rules(work_, attempt, page.size));
    });
    page.times = clock_.times();
    if (progress_ != nullptr) progress_->end_part();
    return page;
  }

 private:
  const Raster& raster_;
  Progress* progress_;
  StageClock clock_;
  PageWork work_;
  std::optional<Attempt> attempt_;
  size_t first_request_ = 0;
};

}  // namespace

std::vector<PageOutcome> read_pages(const EngineCore& engine, std::span<const PageTask> tasks,
                                    const ReadOptions& options) {
  std::vector<PageOutcome> outcomes(tasks.size());
  std::deque<PageReader> readers;
  for (const PageTask& task : tasks) readers.emplace_back(engine, task, options);
  const auto for_each_page = [&](const auto& step) {
    engine.pool().for_each(tasks.size(), [&](size_t i) {
      if (outcomes[i].failure) return;
      try {
        step(i);
      } catch (...) {
        outcomes[i].failure = std::current_exception();
      }
    });
  };

  for_each_page([&](size_t i) { readers[i].find_lines(); });
  std::vector<LineRequest> requests;
  for (PageReader& reader : readers) reader.ask(requests);
  std::optional<std::vector<Reading>> readings;
  try {
    readings = recognise(requests);
  } catch (...) {
    // Each page then reads its own lines, and only the one at fault fails.
    readings.reset();
  }
  for_each_page([&](size_t i) { outcomes[i].page = readers[i].finish(readings); });
  return outcomes;
}

}  // namespace recto
