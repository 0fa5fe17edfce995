#include "train/report/curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "train/report/plain_text.hpp"

namespace recto::train {
namespace {

constexpr double plot_left = 64;
constexpr double plot_right = 696;
constexpr double plot_top = 48;
constexpr double plot_bottom = 352;
constexpr const char* train_colour = "#0072b2";
constexpr const char* eval_colour = "#d55e00";

// Errors fall by orders of magnitude, so their axis is logarithmic.
constexpr std::array error_ticks{0.05, 0.1, 0.2, 0.5, 1., 2., 5., 10., 20., 50., 100., 200.};

struct Sample {
  double epoch;
  double error;
};

std::string shortest(double value) {
  std::string text = fixed(value, 2);
  while (text.ends_with('0')) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string label(double x, double y, const char* anchor, const std::string& text,
                  const char* colour = "#333") {
  return "<text x='" + fixed(x, 1) + "' y='" + fixed(y, 1) + "' text-anchor='" + anchor +
         "' fill='" + colour + "'>" + text + "</text>\n";
}

class Plot {
 public:
  explicit Plot(std::span<const Sample> samples) {
    double least = error_ticks[error_ticks.size() - 2];
    double most = error_ticks[1];
    double last_epoch = 0;
    for (const Sample& sample : samples) {
      least = std::min(least, sample.error);
      most = std::max(most, sample.error);
      last_epoch = std::max(last_epoch, sample.epoch);
    }
    if (samples.empty()) std::swap(least, most);
    while (lowest_ + 2 < error_ticks.size() && error_ticks[lowest_ + 1] <= least) ++lowest_;
    while (highest_ > lowest_ + 1 && error_ticks[highest_ - 1] >= most) --highest_;

    // Steps of 1, 2 and 5 times a power of ten, so that there are at most ten.
    for (int turn = 0; last_epoch > 10 * step_; ++turn) step_ *= turn % 3 == 1 ? 2.5 : 2;
    steps_ = std::max(1, int(std::ceil(last_epoch / step_)));
  }

  [[nodiscard]] std::string axes() const {
    std::string svg;
    for (size_t tick = lowest_; tick <= highest_; ++tick) {
      const double y = y_of(error_ticks[tick]);
      svg += "<path d='M" + fixed(plot_left, 1) + ' ' + fixed(y, 1) + 'H' + fixed(plot_right, 1) +
             "' stroke='#ddd'/>\n" +
             label(plot_left - 8, y + 4, "end",
                   (tick == 0 ? "≤" : "") + shortest(error_ticks[tick]) + '%');
    }
    for (int step = 0; step <= steps_; ++step) {
      svg += label(x_of(step * step_), plot_bottom + 20, "middle", shortest(step * step_));
    }
    return svg + label((plot_left + plot_right) / 2, plot_bottom + 40, "middle", "Epochs");
  }

  [[nodiscard]] std::string curve(std::span<const Sample> samples, const char* colour) const {
    std::string svg = "<polyline fill='none' stroke-width='2' stroke-linejoin='round' stroke='" +
                      std::string(colour) + "' points='";
    for (const Sample& sample : samples) {
      svg += fixed(x_of(sample.epoch), 1) + ',' + fixed(y_of(sample.error), 1) + ' ';
    }
    return svg + "'/>\n" + (samples.size() == 1 ? dot(samples[0], colour) : "");
  }

  [[nodiscard]] std::string dot(const Sample& sample, const char* colour) const {
    return "<circle r='4' cx='" + fixed(x_of(sample.epoch), 1) + "' cy='" +
           fixed(y_of(sample.error), 1) + "' fill='" + colour + "'/>\n";
  }

 private:
  [[nodiscard]] double x_of(double epoch) const {
    return plot_left + (plot_right - plot_left) * epoch / (steps_ * step_);
  }

  [[nodiscard]] double y_of(double error) const {
    const double low = error_ticks[lowest_];
    const double high = error_ticks[highest_];
    const double share = std::log(std::clamp(error, low, high) / low) / std::log(high / low);
    return plot_bottom - (plot_bottom - plot_top) * share;
  }

  size_t lowest_ = 0;
  size_t highest_ = error_ticks.size() - 1;
  double step_ = 0.1;
  int steps_ = 1;
};

}  // namespace

std::string svg_curve(std::span<const LogRow> rows) {
  std::vector<Sample> training;
  std::vector<Sample> evaluation;
  for (const LogRow& row : rows) {
    if (row.lines > 0) training.push_back({row.epoch, row.train_error});
    if (row.eval_error) evaluation.push_back({row.epoch, *row.eval_error});
  }
  std::vector<Sample> both = training;
  both.insert(both.end(), evaluation.begin(), evaluation.end());
  const Plot plot(both);

  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='404' viewBox='0 0 720 404' "
      "font-family='sans-serif' font-size='13'>\n"
      "<title>Character error during training</title>\n"
      "<rect width='720' height='404' fill='white'/>\n" +
      label(16, 26, "start", "Character error") +
      label(200, 26, "start", "— training lines", train_colour) + plot.axes() +
      plot.curve(training, train_colour);
  if (!evaluation.empty()) {
    // Of equally good models, training keeps the last.
    const Sample best =
        *std::ranges::min_element(evaluation.rbegin(), evaluation.rend(), {}, &Sample::error);
    svg += plot.curve(evaluation, eval_colour) + plot.dot(best, eval_colour) +
           label(340, 26, "start",
                 "— evaluation lines, best " + fixed(best.error, 2) + "% at epoch " +
                     shortest(best.epoch),
                 eval_colour);
  }
  return svg + "</svg>\n";
}

}  // namespace recto::train
