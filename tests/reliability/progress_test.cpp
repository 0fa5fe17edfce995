#include <algorithm>
#include <vector>

#include "support/prose.hpp"

// Last: see there.
#include "api/public.hpp"

using namespace recto::test;

namespace {

cxx::Image paragraph() { return image_of(canvas_around(prose(0, 6), 20, body(600)).raster()); }

}  // namespace

LOOP_TEST(progress_rises_from_0_to_100_for_each_page, 2) {
  std::vector<std::vector<int>> heard(3);
  const auto listener = [&](size_t page, int percent) { heard.at(page).push_back(percent); };
  cxx::ReadOptions options;
  options.progress(listener);
  if (_i == 1) options.add_region({0, 0, 700, 100}).add_region({0, 100, 700, 400});
  cxx::Job job(english(2), options);
  for (size_t page = 0; page < heard.size(); ++page) job.add(paragraph());
  for (const std::vector<int>& percents : heard) {
    job.take();
    ck_assert_uint_ge(percents.size(), 10);
    ck_assert(percents.front() == 0 && percents.back() == 100);
    ck_assert(std::ranges::adjacent_find(percents, std::greater_equal()) == percents.end());
  }
}

// In decoding, in layout, among the lines and after them.
LOOP_TEST(cancelling_at_any_stage_ends_the_page_there, 5) {
  const int when = std::array{0, 10, 25, 50, 85}.at(_i);
  cxx::Cancel cancel;
  std::vector<int> heard_since;
  const auto listener = [&](size_t /*page*/, int percent) {
    if (percent < when) return;
    cancel.request();
    heard_since.push_back(percent);
  };
  const cxx::Engine engine = english();
  cxx::ReadOptions options;
  options.progress(listener).cancel(cancel);
  ck_assert_int_eq(status_of([&] { (void)engine.read(paragraph(), 0, options); }),
                   RECTO_ERR_CANCELLED);
  ck_assert_uint_eq(heard_since.size(), 1);
  ASSERT_TEXT(engine.read(image_of_text("harbour")).text(), "harbour\n");
}

TEST(an_engine_tells_its_limits) {
  installed_model_path("eng");
  const cxx::Engine engine(cxx::EngineOptions().limit(RECTO_LIMIT_PAGES, 7));
  ck_assert_int_eq(engine.limit(RECTO_LIMIT_PAGES), 7);
  ck_assert_int_eq(engine.limit(RECTO_LIMIT_PAGE_PIXELS), 300'000'000);
  ck_assert_int_eq(engine.limit(RECTO_LIMIT_PAGE_MEMORY), int64_t{4} << 30);
  ck_assert_int_eq(recto_engine_limit(nullptr, RECTO_LIMIT_PAGES), 0);
}
