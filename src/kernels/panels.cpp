#include "kernels/panels.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace recto {
namespace {

constexpr size_t lines_for(size_t bytes) { return (bytes + 63) / 64; }

struct RowSums {
  int32_t plain = 0;
  int32_t magnitudes = 0;
};

// Copies `count` weights into one output's place in each quad. The loops of fixed length here and
// below are written for the compiler to vectorise.
void interleave(const int8_t* from, int count, int8_t* to, RowSums& sums) {
  for (int k = 0; k < count; k += panel_width) {
    std::array<int8_t, panel_width> part{};
    if (count - k >= panel_width) {
      std::memcpy(part.data(), from + k, panel_width);
    } else {
      std::memcpy(part.data(), from + k, count - k);
    }
    int16_t plain = 0;
    int16_t magnitudes = 0;
    for (const int8_t weight : part) {
      plain = int16_t(plain + weight);
      magnitudes = int16_t(magnitudes + std::max<int16_t>(weight, int16_t(-weight)));
    }
    sums.plain += plain;
    sums.magnitudes += magnitudes;
    for (int n = 0; n < panel_width; n += quad, to += quad_bytes) {
      std::memcpy(to, part.data() + n, quad);
    }
  }
}

// Chooses the largest shift, and so the finest scales, with which no input overflows 32 bits.
// `reach` is the largest sum of each row. Integers only, so that every system agrees.
void set_scales(Panel& panel, std::span<const WeightRow> rows,
                const std::array<int32_t, panel_width>& reach, int fraction_bits) {
  constexpr int exact_bits = 24;
  constexpr double largest_scale = 1 << 16;
  std::array<int64_t, panel_width> exact{};
  for (size_t n = 0; n < rows.size(); ++n) {
    const double scale = std::min(rows[n].scale, largest_scale);
    exact[n] = int64_t(scale * double(int64_t{1} << (fraction_bits + exact_bits))) / activation_one;
  }
  const auto scale_of = [&](size_t n) {
    const int dropped = exact_bits - panel.shift;
    return (exact[n] + (int64_t{1} << dropped >> 1)) >> dropped;
  };
  const auto limit_of = [&](size_t n) { return int64_t{INT32_MAX / std::max(reach[n], 1)}; };
  panel.shift = exact_bits;
  for (size_t n = 0; n < rows.size(); ++n) {
    while (panel.shift > 0 && scale_of(n) > limit_of(n)) --panel.shift;
  }
  for (size_t n = 0; n < rows.size(); ++n) {
    panel.scale[n] = int32_t(std::min(scale_of(n), limit_of(n)));
  }
}

// The weights that each 16-bit lane of a panel has met.
struct LaneSums {
  std::array<int16_t, panel_pairs> plain{};
  std::array<int16_t, panel_pairs> magnitudes{};

  static LaneSums of_quad(const int8_t* weights) {
    LaneSums sums;
    for (size_t n = 0; n < panel_pairs; ++n) {
      const int16_t a = weights[2 * n];      // NOLINT(bugprone-signed-char-misuse)
      const int16_t b = weights[2 * n + 1];  // NOLINT(bugprone-signed-char-misuse)
      sums.plain[n] = int16_t(a + b);
      sums.magnitudes[n] = int16_t(std::max(a, int16_t(-a)) + std::max(b, int16_t(-b)));
    }
    return sums;
  }

  // Adds `more` unless some input could then overflow a lane.
  bool try_add(const LaneSums& more) {
    int16_t largest = 0;
    for (int n = 0; n < panel_pairs; ++n) {
      largest = std::max(largest, int16_t(magnitudes[n] + more.magnitudes[n]));
    }
    if (largest > INT16_MAX / activation_one) return false;
    for (int n = 0; n < panel_pairs; ++n) {
      plain[n] = int16_t(plain[n] + more.plain[n]);
      magnitudes[n] = int16_t(magnitudes[n] + more.magnitudes[n]);
    }
    return true;
  }
};

}  // namespace

Contrast contrast_between(int black, int white) {
  black = std::clamp(black, 0, 254);
  white = std::clamp(white, black + 1, 255);
  const int half_gain = std::min(INT16_MAX / (white - black), INT16_MAX / 2);
  const int reach = half_gain * (white - black);
  // Rounded up, so that the two levels always saturate.
  const int trim = std::min((1 << 29) / reach + 1, INT16_MAX);
  return {int16_t(black), int16_t(white), int16_t(2 * half_gain),
          int16_t((black + white) * half_gain), int16_t(trim)};
}

Panels::Panels(InputLayout layout, int capacity, bool with_runs)
    : layout_(layout), with_runs_(with_runs) {
  const size_t quads = layout.bytes() / quad;
  panels_.reserve(capacity);
  // NOLINTNEXTLINE(modernize-make-unique): that would touch every page.
  storage_.reset(new CacheLine[capacity * (2 * quads + lines_for(quads + 1))]);
}

template <typename T>
T* Panels::take(size_t count) {
  T* const first = reinterpret_cast<T*>(storage_.get() + lines_used_);
  lines_used_ += lines_for(count * sizeof(T));
  return first;
}

void Panels::add(std::span<const WeightRow> rows, int fraction_bits) {
  Panel& panel = panels_.emplace_back();
  panel.quads = layout_.bytes() / quad;
  const size_t bytes = size_t(panel.quads) * quad_bytes;
  auto* const weights = take<int8_t>(bytes);
  panel.weights = weights;
  if (rows.size() < panel_width) std::memset(weights, 0, bytes);

  std::array<int32_t, panel_width> reach{};
  for (size_t n = 0; n < rows.size(); ++n) {
    const int8_t* const row = rows[n].weights;
    int8_t* const place = weights + n * quad;
    RowSums sums;
    interleave(row, layout_.first, place, sums);
    // A rectified input is 1 more than the activation that has its byte.
    const int offset = layout_.first_is_rectified ? sums.plain : 0;
    interleave(row + layout_.first, layout_.second,
               place + ptrdiff_t{layout_.second_offset()} * panel_width, sums);
    panel.centred_bias[n] =
        (row[layout_.first + layout_.second] + offset) * activation_one + rows[n].extra_bias;
    panel.bias[n] = panel.centred_bias[n] - sums.plain * activation_zero;
    reach[n] = std::abs(panel.centred_bias[n]) + sums.magnitudes * activation_one;
  }
  set_scales(panel, rows, reach, fraction_bits);
  if (with_runs_) plan_runs(panel);
}

void Panels::plan_runs(Panel& panel) {
  auto* run = take<uint8_t>(panel.quads + 1);
  panel.runs = run;
  panel.centres = take<int16_t>(0);
  LaneSums sums;
  int length = 0;
  const auto end_run = [&] {
    *run++ = uint8_t(length);
    auto* const centres = take<int16_t>(panel_pairs);
    for (int n = 0; n < panel_pairs; ++n) centres[n] = int16_t(-activation_zero * sums.plain[n]);
    length = 0;
  };
  for (ptrdiff_t step = 0; step < panel.quads; ++step, ++length) {
    const LaneSums next = LaneSums::of_quad(panel.weights + step * quad_bytes);
    if (length == UINT8_MAX || !sums.try_add(next)) {
      end_run();
      sums = next;
    }
  }
  end_run();
  *run = 0;
}

}  // namespace recto
