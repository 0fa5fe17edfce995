#include "network/layers/softmax.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "network/layers/layer.hpp"
#include "network/logits.hpp"

namespace recto {
namespace {

constexpr int queue_rows = 24;

// e^-gap in 1/2^share_bits, for a gap in logits below `negligible_gap`.
uint32_t share_of(int gap) {
  const uint64_t product =
      (whole_powers[gap >> logit_bits] >> 8) * (fraction_powers[gap % logit_one] >> 8);
  return uint32_t(((product >> (47 - share_bits)) + 1) >> 1);
}

// The logarithm of a sum of shares, which is at least 1, in 1/log_one. With the sum scaled to an m
// in [1, 2) and s = (m - 1) / (m + 1), ln m = 2 (s + s^3 / 3 + s^5 / 5 + ...).
int log_of(uint32_t sum) {
  constexpr uint32_t one = 1 << 15;
  const int doublings = int(std::bit_width(sum)) - 1 - share_bits;
  const uint32_t m = sum >> (doublings + share_bits - 15);
  const uint32_t s = (m - one) * one / (m + one);
  const uint32_t square = s * s / one;
  const uint32_t series = one + square * (one / 3 + square / 5) / one;
  return int(((doublings * ln_two + 2 * s * series / one) * log_one + one / 2) / one);
}

// Keeps the best first, and the earlier of two equals.
void insert(Step& step, Candidate candidate) {
  int place = step.count;
  if (step.count < Step::capacity) ++step.count;
  for (; place > 0 && step.best[place - 1].log_p < candidate.log_p; --place) {
    if (place < Step::capacity) step.best[place] = step.best[place - 1];
  }
  if (place < Step::capacity) step.best[place] = candidate;
}

}  // namespace

SoftmaxQueue::SoftmaxQueue(const Softmax& softmax, std::span<const uint8_t> allowed,
                           const NetworkKernels& kernels)
    : softmax_(softmax),
      kernels_(kernels),
      depth_(softmax.panels.layout().bytes()),
      width_(softmax.panels.size() * panel_width),
      features_(size_t{queue_rows} * depth_),
      logits_(size_t{queue_rows} * width_),
      near_(width_) {
  waiting_.reserve(queue_rows);
  for (size_t code = 0; code < allowed.size(); ++code) {
    if (allowed[code] == 0 && int(code) != softmax.null_class) banned_.push_back(uint16_t(code));
  }
}

void SoftmaxQueue::push(const uint8_t* features, Step& step) {
  copy_activations(features, depth_, &features_[waiting_.size() * depth_]);
  waiting_.push_back(&step);
  if (waiting_.size() == queue_rows) flush();
}

void SoftmaxQueue::flush() {
  if (waiting_.empty()) return;
  kernels_.multiply({.panels = softmax_.panels.data(),
                     .panel_count = softmax_.panels.size(),
                     .inputs = {features_.data(), depth_},
                     .rows = int(waiting_.size()),
                     .outputs = {logits_.data(), width_},
                     .panel_stride = panel_width});
  std::array<decltype(Step::styles), queue_rows> styles{};
  for (size_t row = 0; row < waiting_.size(); ++row) {
    int16_t* const rest = logits_.data() + row * width_ + softmax_.classes;
    for (int n = 0; softmax_.tells_styles && n < type_styles; ++n)
      styles[row][n] = int8_t(std::clamp(rest[n] / (logit_one / style_one), -INT8_MAX, +INT8_MAX));
    std::fill_n(rest, width_ - softmax_.classes, absent_logit);
  }
  for (size_t row = 0; row < waiting_.size(); ++row) {
    *waiting_[row] = rank(&logits_[row * width_]);
    waiting_[row]->styles = styles[row];
  }
  waiting_.clear();
}

Step SoftmaxQueue::rank(int16_t* logits) {
  const auto near_top = [&](int margin) {
    const int count = kernels_.near_largest(logits, width_, margin, near_.data());
    int top = absent_logit;
    for (int n = 0; n < count; ++n) top = std::max<int>(top, logits[near_[n]]);
    return std::pair{std::span(near_.data(), count), top};
  };

  auto [codes, top] = near_top(negligible_gap * logit_one);
  uint32_t sum = 0;
  for (const int code : codes) sum += share_of(top - logits[code]);
  const int log_total = top * log_per_logit + log_of(sum);
  const auto log_p = [&](int code) {
    return int16_t(std::max(logits[code] * log_per_logit - log_total, log_floor));
  };

  if (!banned_.empty()) {
    for (const int code : banned_) logits[code] = absent_logit;
    std::tie(codes, top) = near_top(ln_hundred + 1);
  }
  Step step{.null_log_p = log_p(softmax_.null_class), .count = 0, .best = {}};
  const int lowest = std::max(top - ln_hundred, absent_logit + 1);
  for (const uint16_t code : codes) {
    if (logits[code] >= lowest && code != softmax_.null_class) insert(step, {code, log_p(code)});
  }
  return step;
}

}  // namespace recto
