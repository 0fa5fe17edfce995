#include <algorithm>
#include <cmath>

#include "support/check.hpp"
#include "train/learn/batches.hpp"
#include "train/learn/dataset.hpp"
#include "train/learn/schedule.hpp"

namespace recto::test {
namespace {

using namespace train;

constexpr int height = 24;

// Black bars on white, one at each end.
Plane bars(int count) {
  Plane pixels(count * 12 - 6, height, 255);
  for (int y = 4; y < height - 4; ++y) {
    for (int bar = 0; bar < count; ++bar) std::fill_n(pixels.row(y) + bar * 12, 6, 0);
  }
  return pixels;
}

// Each line's only label is its number.
std::vector<StoredLine> numbered_lines(LineStore& store, int count, int bars_in_first = 3) {
  std::vector<StoredLine> lines;
  for (int n = 0; n < count; ++n) lines.push_back(store.add({{bars(bars_in_first + n)}, "", {n}}));
  return lines;
}

std::vector<int> numbers_in(const Batch& batch) {
  std::vector<int> numbers;
  for (const Sample& sample : batch) numbers.push_back(sample.labels[0]);
  return numbers;
}

TEST(a_stored_line_comes_back_as_it_was) {
  LineStore store(".");
  store.add({{bars(9)}, "before", {}});
  const StoredLine stored = store.add({{bars(2), -3, 200}, "Straße", {4, 4, 70'000}});
  ck_assert_int_eq(stored.fewest_steps, 4);
  const PreparedLine line = store.read(stored);
  ASSERT_TEXT(line.text, "Straße");
  ck_assert((line.labels == std::vector{4, 4, 70'000}));
  const Plane drawn = bars(2);
  ck_assert(line.strip.pixels.size() == drawn.size() && line.strip.black == -3 &&
            line.strip.white == 200);
  ck_assert_mem_eq(line.strip.pixels.row(height / 2), drawn.row(height / 2), 18);
}

TEST(each_epoch_has_every_line_once_and_another_order) {
  ThreadPool pool(2);
  LineStore store(".");
  const std::vector<StoredLine> lines = numbered_lines(store, 43);
  BatchStream stream(store, lines, Random(1), 1, 0);
  std::vector<int> epochs[2];
  for (std::vector<int>& epoch : epochs) {
    while (epoch.size() < lines.size()) {
      const Batch batch = stream.next(pool);
      std::ranges::copy(numbers_in(batch), std::back_inserter(epoch));
      for (const Sample& sample : batch) {
        ck_assert_int_eq(sample.image.steps(), batch[0].image.steps());
      }
    }
  }
  ck_assert(epochs[0] != epochs[1]);
  for (std::vector<int>& epoch : epochs) {
    std::ranges::sort(epoch);
    ck_assert_uint_eq(epoch.size(), lines.size());
    ck_assert(std::ranges::adjacent_find(epoch) == epoch.end());
  }
}

TEST(a_stream_goes_on_from_any_batch) {
  ThreadPool pool(2);
  LineStore store(".");
  const std::vector<StoredLine> lines = numbered_lines(store, 19);
  BatchStream unbroken(store, lines, Random(1), 1, 0);
  for (int64_t taken = 0; taken < 50;) {
    const Batch expected = unbroken.next(pool);
    const Batch resumed = BatchStream(store, lines, Random(1), 1, taken).next(pool);
    ck_assert(numbers_in(resumed) == numbers_in(expected));
    ck_assert_mem_eq(resumed[0].image.column(5), expected[0].image.column(5),
                     height * sizeof(float));
    taken += std::ssize(expected);
  }
}

TEST(long_lines_come_in_smaller_batches) {
  ThreadPool pool(2);
  LineStore store(".");
  const std::vector<StoredLine> lines = numbered_lines(store, 8, 400);
  const Batch batch = BatchStream(store, lines, Random(1), 1, 0).next(pool);
  ck_assert_int_le(int(batch.size()) * batch[0].image.steps(), most_steps);
}

LOOP_TEST(a_distortion_keeps_every_stroke, 40) {
  const Distortion distortion{Random(_i), 1};
  const Strip line{bars(10)};
  const int extra_steps = _i % 4 * 9;
  const InputImage image =
      distortion.draw(line, distortion.steps_for(line.pixels.width()) + extra_steps);
  int strokes = 0;
  for (int x = 0; x < image.width(); ++x) {
    const float level = image.column(x)[height / 2];
    ck_assert_float_le(std::abs(level), 1);
    strokes += int(level < 0 && (x == 0 || image.column(x - 1)[height / 2] >= 0));
  }
  ck_assert_int_eq(strokes, 10);
}

LOOP_TEST(a_limit_of_zero_leaves_the_line_as_it_is, 10) {
  const Distortion distortion{Random(_i), 0};
  const Strip line{bars(10)};
  const InputImage image = distortion.draw(line, distortion.steps_for(line.pixels.width()));
  ck_assert_int_eq(image.width(), line.pixels.width());
  for (int x = 0; x < image.width(); ++x) {
    for (int y = 0; y < height; ++y) {
      ck_assert_float_eq_tol(image.column(x)[y], line.pixels.row(y)[x] == 0 ? -1 : 1, 1e-4);
    }
  }
}

TEST(rounds_are_epochs_or_even_parts_of_them) {
  const Schedule small(Start::model, 900, 3);
  ck_assert_int_eq(small.end_of_round(0), 900);
  ck_assert_int_eq(small.end_of_round(900), 1800);
  const Schedule large(Start::model, 5000, 3);
  ck_assert_int_eq(large.end_of_round(0), 1667);
  ck_assert_int_eq(large.end_of_round(3336), 5000);
  ck_assert_int_eq(large.end_of_round(5000), 6667);
}

TEST(only_a_run_of_open_length_gives_up) {
  const Schedule open(Start::model, 1000, 0);
  const int64_t total = open.total_lines();
  ck_assert(!open.is_over(total - 1000, total - 3000));
  ck_assert(open.is_over(total - 1000, 1000));
  ck_assert(!open.is_over(total - 1000, 0));
  ck_assert(open.is_over(total, total));
  const Schedule fixed(Start::model, 1000, 20);
  ck_assert(!fixed.is_over(19'000, 0));
  ck_assert(fixed.is_over(20'000, 20'000));
}

TEST(the_rate_rises_and_then_falls_to_nothing) {
  const Schedule schedule(Start::model, 800, 10);
  const auto rate = [&](int64_t updates) { return schedule.step(8 * updates, updates).rate; };
  ck_assert_float_lt(rate(0), rate(100) / 10);
  ck_assert_float_lt(rate(500), rate(100));
  ck_assert_float_lt(rate(999), rate(100) / 100);
}

TEST(the_rate_can_be_set) {
  const Schedule schedule(Start::model, 800, 10, {0.004F, 0.002F});
  ck_assert_float_eq_tol(schedule.step(4000, 500).rate, 0.003F, 1e-7);
}

}  // namespace
}  // namespace recto::test
