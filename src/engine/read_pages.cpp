#include "engine/read_pages.hpp"

#include <deque>

#include "engine/languages.hpp"
#include "engine/line_filter.hpp"
#include "engine/orientation.hpp"
#include "engine/place.hpp"
#include "engine/recognise.hpp"
#include "engine/stages.hpp"
#include "engine/sureness.hpp"
#include "structure/roles/roles.hpp"

namespace recto {
namespace {

PageRecord find_page_lines(const PageContext& context, const Raster& raster) {
  return flatten_and_enlarge(context, raster,
                             resegment_if_better(context, segment_raster(context, raster)));
}

// Whether a page has the long s is decided from all its lines together.
PageRecord restore_long_s(const EngineCore& engine, PageRecord page) {
  std::vector<Reading> readings;
  for (LineRecord& line : page.lines) {
    if (!line.rejected) readings.push_back(std::move(line.reading));
  }
  for (size_t i = 0; i < engine.language_count(); ++i)
    engine.language(i).decoder.restore_long_s(readings, int(i));
  auto reading = readings.begin();
  for (LineRecord& line : page.lines) {
    if (!line.rejected) line.reading = std::move(*reading++);
  }
  return page;
}

Page find_roles(const PageContext& context, Page page) {
  name_languages(context.engine, page);
  const std::string language = page.language;
  const auto is_word = [&](std::string_view text) {
    for (size_t i = 0; i < context.engine.language_count(); ++i) {
      if (context.engine.language(i).unrestricted.is_word(text, language)) return true;
    }
    return false;
  };
  const LayoutMode layout = context.options.layout;
  const bool whole_page =
      !context.options.region && (layout == LayoutMode::automatic || layout == LayoutMode::column);
  return with_roles(std::move(page), {is_word, whole_page}, context.deadline);
}

// The stages that follow once it is settled how the page lies and which models read it.
Page complete_page(const PageContext& context, const PageTask& task, PageRecord page) {
  page = reread_doubtful_words(context, std::move(page));
  if (task.progress != nullptr) task.progress->reach(Progress::read_again);
  const std::vector<Warning> unread = take_out_other_scripts(context, *task.raster, page);
  if (task.before_filter) task.before_filter(context, page);
  page = reject_non_text(context, std::move(page));
  page = attach_drop_capitals(context, std::move(page));
  page = attach_marks(context, std::move(page));
  page = restore_long_s(context.engine, std::move(page));
  context.deadline.check();

  Page result = context.clock.time(Stage::assemble, [&] {
    return find_roles(context, assemble_page(context, *task.raster, page, task.known_lines));
  });
  for (const LineRecord& line : page.lines) {
    if (!line.has_text()) result.rejected_lines.push_back(place_rejected(line, result.size));
  }
  result.warnings = warnings_for(context, *task.raster, page);
  std::erase_if(result.warnings, [&](const Warning& general) {
    return general.kind == WarningKind::unread_text && std::ranges::any_of(unread, [&](auto& own) {
             return own.box.grown(4, 4).contains(general.box);
           });
  });
  result.warnings.insert(result.warnings.begin(), unread.begin(), unread.end());
  result.times = context.clock.times();
  if (task.progress != nullptr) task.progress->end_part();
  return result;
}

// The stages after the first reading.
Page finish_page(const PageContext& context, const PageTask& task, PageRecord page) {
  context.deadline.check();
  if (std::optional<PageRecord> better = better_orientation(context, page)) {
    better->survey = std::move(page.survey);
    page = std::move(*better);
    page.lines = read_lines(context, std::move(page.lines));
  }
  page = read_detected_lines(context, *task.raster, std::move(page));
  const ModelChoice choice = is_texture(page) ? ModelChoice{} : choose_models(context, page);
  if (choice.engine == nullptr) return complete_page(context, task, std::move(page));
  const PageContext other(*choice.engine, context.options, context.deadline);
  if (!choice.starts_again)
    return complete_page(other, task, read_other_scripts(other, std::move(page)));
  page = find_page_lines(other, *task.raster);
  page.lines = read_lines(other, std::move(page.lines));
  return finish_page(other, task, std::move(page));
}

// The first reading batches lines from several pages. Returns false if it failed.
bool read_together(const std::deque<PageContext>& contexts, std::span<PageRecord> pages) {
  std::vector<LineRequest> requests;
  for (size_t i = 0; i < pages.size(); ++i) {
    for (const LineRecord& line : pages[i].lines) requests.push_back({&contexts[i], &line});
  }
  try {
    std::vector<Reading> readings = recognise(requests);
    auto reading = readings.begin();
    for (PageRecord& page : pages) {
      for (LineRecord& line : page.lines) line.reading = std::move(*reading++);
    }
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace

std::vector<PageOutcome> read_pages(const EngineCore& engine, std::span<const PageTask> tasks,
                                    const ReadOptions& options) {
  std::vector<PageOutcome> outcomes(tasks.size());
  std::vector<PageRecord> pages(tasks.size());
  std::deque<PageContext> contexts;
  for (const PageTask& task : tasks)
    contexts.emplace_back(engine, options, task.deadline, task.progress);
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

  for_each_page([&](size_t i) {
    pages[i] = find_page_lines(contexts[i], *tasks[i].raster);
    if (tasks[i].progress != nullptr)
      tasks[i].progress->expect_lines(int64_t(pages[i].lines.size()));
  });
  const bool is_read = read_together(contexts, pages);
  for_each_page([&](size_t i) {
    // If the shared batches failed, each page reads its own lines, and only the one at fault fails.
    if (!is_read) pages[i].lines = read_lines(contexts[i], std::move(pages[i].lines));
    outcomes[i].page = finish_page(contexts[i], tasks[i], std::move(pages[i]));
  });
  return outcomes;
}

}  // namespace recto
