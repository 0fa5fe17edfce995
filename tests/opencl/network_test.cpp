// The network on a device, against the CPU's.
#include <atomic>
#include <thread>

#include "opencl/device.hpp"
#include "opencl/fixture.hpp"
#include "support/canvas.hpp"
#include "support/models.hpp"
#include "support/synthetic.hpp"

using namespace recto;
using namespace recto::test;

namespace {

class Pair {
 public:
  explicit Pair(const Weights& weights, Isa isa = Isa::scalar)
      : cpu_(weights, kernels_for(isa)),
        device_(first_device(), {{{&weights, &cpu_}}, kernels_for(isa)}) {}

  [[nodiscard]] const DeviceNetwork& device() const { return *device_.networks[0]; }

  [[nodiscard]] bool matches(const std::vector<LineScores>& actual, std::span<const Strip> strips,
                             const std::vector<uint8_t>& allowed = {}) const {
    return std::ranges::equal(actual, cpu_.score(strips, allowed, {}), {}, numbers_of, numbers_of);
  }

  [[nodiscard]] bool agrees(std::span<const Strip> strips,
                            const std::vector<uint8_t>& allowed = {}) const {
    return matches(device().submit(strips, allowed)({}), strips, allowed);
  }

 private:
  EmptyCache cache_;
  Network cpu_;
  opencl::Device device_;
};

std::vector<Strip> strips_of(Synthetic& model, std::initializer_list<int> widths) {
  std::vector<Strip> strips;
  for (const int width : widths) strips.push_back(model.strip(width));
  return strips;
}

std::vector<uint8_t> every(size_t nth, int classes) {
  std::vector<uint8_t> allowed(classes);
  for (size_t code = 0; code < allowed.size(); code += nth) allowed[code] = 1;
  return allowed;
}

}  // namespace

// Small enough for Oclgrind. No work-group here would be larger than the second limit.
LOOP_TEST(a_few_short_lines_score_as_on_the_cpu, 3) {
  interposer().group_limit = group_limits[_i % 2];
  Synthetic model;
  if (_i == 2) model.use_strided_convolutions();
  ck_assert(Pair(model.weights)
                .agrees(strips_of(model, {7, 2, 14, 3, 10, 5}), every(3, Synthetic::classes)));
}

LOOP_TEST(batches_of_any_shape_score_as_on_the_cpu, 3) {
  Synthetic model;
  if (_i > 0) model.use_strided_convolutions(_i == 1);
  const Pair pair(model.weights);
  std::vector<Strip> strips;
  for (int width = 0; width < 14; ++width) {
    ck_assert(pair.agrees(strips));
    strips.push_back(model.strip(width % 2 == 0 ? width / 2 + 1 : width * 31));
  }
  for (const auto& [low, high] : {std::pair{0, 255}, {100, 101}, {200, 30}, {254, 255}}) {
    strips.back().black = low;
    strips.back().white = high;
    ck_assert(pair.agrees(strips));
  }
  ck_assert(pair.agrees(strips, every(5, Synthetic::classes)));
  ck_assert(pair.agrees(strips, std::vector<uint8_t>(Synthetic::classes, 0)));
}

TEST(a_network_with_no_lstm_along_the_line_scores_as_on_the_cpu) {
  Synthetic model;
  model.remove_line_lstms();
  ck_assert(Pair(model.weights).agrees(strips_of(model, {50, 7, 300})));
}

LOOP_TEST(saturated_sums_score_as_on_the_cpu, 2) {
  Synthetic model;
  for (const size_t layer : {0, 1, 2, 5}) {
    for (Matrix& matrix : model.weights.layers[layer].matrices) {
      for (double& scale : matrix.scales) scale *= _i == 0 ? 12 : 400;
    }
  }
  ck_assert(Pair(model.weights).agrees(strips_of(model, {900, 400, 50})));
}

// Ties, more near classes than a step holds, and classes as unlikely as the CPU's padding.
LOOP_TEST(fixed_logits_rank_as_on_the_cpu, 2) {
  Synthetic model;
  model.fix_logits({-126, -120, -125, -120, -121, -127, -120, -122, -121, -123});
  if (_i == 1) model.weights.layers.back().matrices[0].scales.assign(Synthetic::classes, 1.02);
  const Pair pair(model.weights);
  ck_assert(pair.agrees(strips_of(model, {9})));
  ck_assert(pair.agrees(strips_of(model, {9}), every(4, Synthetic::classes)));
}

LOOP_TEST(installed_models_score_as_on_the_cpu, 3 * group_limits.size()) {
  const size_t limit = interposer().group_limit = group_limits[_i % group_limits.size()];
  const Model model =
      installed_model(std::array{"eng", "frk", "chi_sim"}[_i / group_limits.size()]);
  std::vector<Strip> strips;
  for (const char* text :
       {"Quartz glyphs vex 12 nymphs", "jab", "Waltz, bad fox!", "(7)", "sphinx"}) {
    Canvas canvas(14 * int(std::string(text).size()) + 8, model.weights().height);
    canvas.text(text, {4, 3}, {.size = 24});
    strips.push_back(normalise_line(kernels_for(best_isa()).image, canvas.raster().luma).strip);
  }
  const Pair pair(model.weights(), best_isa());
  ck_assert(pair.agrees(strips));
  ck_assert(pair.agrees(strips, every(2, model.weights().classes())));
  if (limit > 0) ck_assert_uint_le(interposer().largest_group, limit);
}

TEST(a_cancelled_batch_leaves_the_device_sound) {
  Synthetic model;
  const Pair pair(model.weights);
  const std::atomic<bool> cancelled = true;
  const Error error = error_of([&] {
    pair.device().submit(strips_of(model, {3000}), {})(Deadline(&cancelled, std::nullopt));
  });
  ck_assert(error.status() == Status::cancelled);
  for (int lane = 0; lane < 3; ++lane) ck_assert(pair.agrees(strips_of(model, {50, 20})));
}

TEST(batches_in_flight_keep_apart) {
  Synthetic model;
  const Pair pair(model.weights);
  constexpr int threads = 3;
  constexpr int batches_each = 5;
  std::vector<std::vector<Strip>> batches;
  for (int n = 0; n < threads * batches_each; ++n) {
    batches.push_back(strips_of(model, {30 + 20 * n, 90, 10 + n}));
  }
  std::atomic<int> right = 0;
  const auto submit_all_then_collect = [&](int first) {
    std::vector<DeviceNetwork::Pending> pending;
    for (int n = 0; n < batches_each; ++n)
      pending.push_back(pair.device().submit(batches[first + n], {}));
    for (int n = 0; n < batches_each; ++n)
      right += int(pair.matches(pending[n]({}), batches[first + n]));
  };
  std::vector<std::thread> others;
  for (int n = 0; n < threads; ++n) others.emplace_back(submit_all_then_collect, n * batches_each);
  for (std::thread& thread : others) thread.join();
  ck_assert_int_eq(right, int(batches.size()));
}
