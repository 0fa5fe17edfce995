#include "network/network.hpp"

#include <algorithm>
#include <cmath>

#include "network/reference.hpp"
#include "support/canvas.hpp"
#include "support/check.hpp"
#include "support/models.hpp"
#include "support/synthetic.hpp"

using namespace recto;
using test::numbers_of;
using test::Synthetic;

namespace {

LineScores score(const Weights& weights, const Strip& strip,
                 const std::vector<uint8_t>& allowed = {}) {
  return Network(weights, kernels_for(best_isa())).score({&strip, 1}, allowed, {})[0];
}

std::string codes_of(const Step& step) {
  std::string codes;
  for (int n = 0; n < step.count; ++n) codes += std::to_string(step.best[n].code) + " ";
  return codes;
}

// The mean share of probability that a timestep gives to other classes than floating point does.
double mean_disagreement(const Weights& weights, const Strip& strip) {
  const std::vector<test::Vector> expected = test::reference_scores(weights, strip);
  const LineScores actual = score(weights, strip);
  ck_assert_uint_eq(actual.size(), expected.size());
  double total = 0;
  for (size_t t = 0; t < actual.size(); ++t) {
    const auto excess = [&](int code, double log_p) {
      return std::max(0.0, std::exp(log_p / log_one) - std::exp(expected[t][code]));
    };
    total += excess(weights.null_class, actual[t].null_log_p);
    for (int n = 0; n < actual[t].count; ++n) {
      total += excess(actual[t].best[n].code, actual[t].best[n].log_p);
    }
  }
  return total / double(actual.size());
}

const char* const languages[] = {"eng", "fra", "frk", "chi_sim"};

}  // namespace

LOOP_TEST(scores_are_close_to_floating_point, 4) {
  Synthetic model;
  if (_i == 1) model.remove_line_lstms();
  if (_i >= 2) model.use_strided_convolutions(_i == 2);
  for (const int width : {3, 4, 5, 50, 400}) {
    const Strip strip = model.strip(width);
    const std::vector<test::Vector> expected = test::reference_scores(model.weights, strip);
    const LineScores actual = score(model.weights, strip);
    ck_assert_int_eq(actual.size(), width / 3);
    for (size_t t = 0; t < actual.size(); ++t) {
      const Candidate best = actual[t].best[0];
      ck_assert_double_eq_tol(double(actual[t].null_log_p) / log_one, expected[t][2], 0.25);
      ck_assert_double_eq_tol(double(best.log_p) / log_one, expected[t][best.code], 0.25);
      for (int n = 0; n < type_styles; ++n) {
        ck_assert_double_eq_tol(double(actual[t].styles[n]) / style_one,
                                _i >= 2 ? expected[t][Synthetic::classes + n] : 0, 0.3);
      }
    }
  }
}

LOOP_TEST(published_models_are_close_to_floating_point, std::size(languages)) {
  const Model model = test::installed_model(languages[_i]);
  const int height = model.weights().height;
  test::Canvas canvas(height * 16, height);
  canvas.text("Quick zephyrs blow, vexing 42 Jim.", {4, 1}, {.size = height * 0.8});
  const Strip strip = normalise_line(kernels_for(best_isa()).image, canvas.raster().luma).strip;
  // Nearly all of it is doubt about which of two neighbouring timesteps has a letter.
  ck_assert_double_lt(mean_disagreement(model.weights(), strip), 0.07);
}

LOOP_TEST(a_line_scores_the_same_in_any_batch_and_at_any_level, 2) {
  Synthetic model;
  if (_i == 1) model.use_strided_convolutions();
  std::vector<Strip> strips(112);  // The last has no pixels at all.
  for (int n = 0; n < 110; ++n) strips[n] = model.strip(n * 37 % 131);
  strips[110] = model.strip(700);
  const Network scalar(model.weights, kernels_for(Isa::scalar));
  for (const Isa isa : usable_isas()) {
    const std::vector<LineScores> together =
        Network(model.weights, kernels_for(isa)).score(strips, {}, {});
    ck_assert_uint_eq(together.size(), strips.size());
    for (size_t n = 0; n < strips.size(); ++n) {
      ck_assert_int_eq(together[n].size(), strips[n].pixels.width() / 3);
      ck_assert(numbers_of(together[n]) == numbers_of(scalar.score({&strips[n], 1}, {}, {})[0]));
    }
  }
}

// The negative of a strip has black ground, which is not skipped.
TEST(skipping_white_ground_changes_nothing) {
  Synthetic model;
  Synthetic negated;
  negated.negate_convolution();
  for (const int width : {30, 31, 32, 700}) {
    Strip strip = model.strip(width);
    Strip negative{strip.pixels.copy(), 0, 255};
    for (int y = 0; y < Synthetic::height; ++y) {
      for (int x = 0; x < width; ++x) {
        uint8_t& pixel = strip.pixels.row(y)[x];
        pixel = pixel < strip.white ? 0 : 255;
        negative.pixels.row(y)[x] = 255 - pixel;
      }
    }
    ck_assert(numbers_of(score(model.weights, strip)) ==
              numbers_of(score(negated.weights, negative)));
  }
}

TEST(the_softmax_is_right_to_a_two_hundredth) {
  Synthetic model;
  for (int second = -127; second <= 100; second += 3) {
    model.fix_logits({100, 70, second, 95});
    const Step step = score(model.weights, model.strip(3))[0];
    const double log_total =
        std::log(std::exp(10) + std::exp(7) + std::exp(second * 0.1) + std::exp(9.5));
    ck_assert_double_eq_tol(double(step.best[0].log_p) / log_one, 10 - log_total, 0.005);
    ck_assert_double_eq_tol(double(step.null_log_p) / log_one,
                            std::max(second * 0.1 - log_total, -20.0), 0.005);
  }
}

TEST(candidates_are_the_best_six_within_a_hundredth_of_the_best) {
  Synthetic model;
  model.fix_logits({53, 55, 100, 60});
  ASSERT_TEXT(codes_of(score(model.weights, model.strip(3))[0]), "3 1 ");
  model.fix_logits({1, 5, 9, 5, 2, 7, 3, 3, 3, 8});
  ASSERT_TEXT(codes_of(score(model.weights, model.strip(3))[0]), "9 5 1 3 6 7 ");
}

TEST(the_best_allowed_class_is_kept_however_unlikely) {
  Synthetic model;
  model.fix_logits({100, -50, -100, -60, 90});
  std::vector<uint8_t> allowed(Synthetic::classes);
  allowed[1] = allowed[3] = 1;
  const Step step = score(model.weights, model.strip(3), allowed)[0];
  ASSERT_TEXT(codes_of(step), "1 3 ");
  ck_assert_double_eq_tol(double(step.best[0].log_p) / log_one, -15.313, 0.01);
  allowed.assign(Synthetic::classes, 0);
  ASSERT_TEXT(codes_of(score(model.weights, model.strip(3), allowed)[0]), "");
}

TEST(levels_out_of_order_act_as_a_threshold) {
  Synthetic model;
  Strip strip = model.strip(60);
  strip.black = 120;
  strip.white = 121;
  const LineScores expected = score(model.weights, strip);
  strip.white = -7;
  ck_assert(numbers_of(score(model.weights, strip)) == numbers_of(expected));
}

TEST(cancelling_stops_the_network) {
  Synthetic model;
  const Strip strip = model.strip(30);
  const Network network(model.weights, kernels_for(best_isa()));
  const std::atomic<bool> cancelled = true;
  const Error error = test::error_of([&] {
    (void)network.score({&strip, 1}, {}, {&cancelled, {}});
  });
  ck_assert(error.status() == Status::cancelled);
}
