#include "engine/read_pages.hpp"

#include <deque>
#include <optional>

#include "engine/assemble.hpp"
#include "engine/junk.hpp"
#include "engine/orientation.hpp"
#include "engine/recognise.hpp"
#include "engine/second_look.hpp"

namespace recto {
namespace {

void add_requests(const PageWork& work, const Attempt& attempt,
                  std::vector<LineRequest>& requests) {
  for (int line = 0; line < int(attempt.cuts.size()); ++line) {
    requests.push_back(request_for(work, attempt, line));
  }
}

// A page on its way through the stages.
class PageReader {
 public:
  PageReader(const Engine& engine, const PageTask& task, const ReadOptions& options)
      : raster_(*task.raster), work_{engine, options, task.watch, clock_} {}

  void find_lines() { attempt_ = first_attempt(work_, raster_); }

  void ask(std::vector<LineRequest>& requests) {
    first_request_ = requests.size();
    if (attempt_) add_requests(work_, *attempt_, requests);
  }

  Page finish(std::span<Reading> readings) {
    work_.watch.check();
    std::move(readings.begin() + ptrdiff_t(first_request_),
              readings.begin() + ptrdiff_t(first_request_ + attempt_->cuts.size()),
              attempt_->readings.begin());
    if (std::optional<Attempt> better = better_attempt(work_, *attempt_)) {
      attempt_ = std::move(better);
      std::vector<LineRequest> requests;
      add_requests(work_, *attempt_, requests);
      attempt_->readings = recognise(requests);
    }
    work_.watch.check();
    take_second_look(work_, *attempt_);
    discard_junk(work_, *attempt_);

    Page page;
    page.size = raster_.luma.size();
    page.resolution = raster_.resolution;
    for (size_t i = 0; i < work_.engine.language_count(); ++i)
      page.languages.push_back(work_.engine.language(i).name);
    const Sheet& sheet = attempt_->sheet;
    page.quarter_turns =
        (sheet.view.quarter_turns + (reads_downwards(work_, *attempt_) ? 1 : 0)) % 4;
    page.mirrored = sheet.view.mirrored;
    page.skew_millidegrees = sheet.view.tilt + sheet.skew;
    page.upright = sheet.view.from_raster.then(rotation(-sheet.skew));
    page.blocks =
        clock_.time(Stage::assemble, [&] { return assemble_blocks(work_, *attempt_, page.size); });
    page.times = clock_.times();
    return page;
  }

 private:
  const Raster& raster_;
  StageClock clock_;
  PageWork work_;
  std::optional<Attempt> attempt_;
  size_t first_request_ = 0;
};

}  // namespace

std::vector<PageOutcome> read_pages(const Engine& engine, std::span<const PageTask> tasks,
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
  std::vector<Reading> readings = recognise(requests);
  for_each_page([&](size_t i) { outcomes[i].page = readers[i].finish(readings); });
  return outcomes;
}

}  // namespace recto
