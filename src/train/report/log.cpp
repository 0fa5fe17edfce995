#include "train/report/log.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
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

struct Measurement {
  double epoch;
  double error;
};

struct Plot {
  std::ostream& svg;
  double lowest_error;
  double highest_error;
  double last_epoch;

  [[nodiscard]] double x(double epoch) const {
    return std::lerp(plot_left, plot_right, epoch / last_epoch);
  }
  [[nodiscard]] double y(double error) const {
    const double ratio = std::clamp(error, lowest_error, highest_error) / lowest_error;
    return std::lerp(plot_bottom, plot_top,
                     std::log(ratio) / std::log(highest_error / lowest_error));
  }

  void label(double left, double top, const char* anchor, const char* colour,
             const auto&... words) const {
    svg << "<text x='" << left << "' y='" << top << "' text-anchor='" << anchor << "' fill='"
        << colour << "'>";
    (svg << ... << words) << "</text>\n";
  }

  void dot(const Measurement& at, const char* colour) const {
    svg << "<circle r='4' cx='" << x(at.epoch) << "' cy='" << y(at.error) << "' fill='" << colour
        << "'/>\n";
  }

  void curve(std::span<const Measurement> points, const char* colour) const {
    svg << "<polyline fill='none' stroke-width='2' stroke-linejoin='round' stroke='" << colour
        << "' points='";
    for (const Measurement& at : points) svg << x(at.epoch) << ',' << y(at.error) << ' ';
    svg << "'/>\n";
    if (points.size() == 1) dot(points[0], colour);
  }
};

// Draws axes that have room for `points`.
Plot plot_for(std::ostream& svg, std::span<const Measurement> points) {
  double least = error_ticks.back();
  double most = 0;
  double epochs = 0;
  for (const Measurement& point : points) {
    least = std::min(least, point.error);
    most = std::max(most, point.error);
    epochs = std::max(epochs, point.epoch);
  }
  const auto* const low = std::upper_bound(&error_ticks[1], &error_ticks.back(), least) - 1;
  const auto* const high = std::lower_bound(low + 1, &error_ticks.back(), most);
  // Steps of 1, 2 and 5 times a power of ten, so that there are at most ten.
  double step = 0.1;
  for (int turn = 0; epochs > 10 * step; ++turn) step *= turn % 3 == 1 ? 2.5 : 2;
  const int steps = std::max(1, int(std::ceil(epochs / step)));

  const Plot plot{svg, *low, *high, steps * step};
  for (const double tick : std::span(low, high + 1)) {
    svg << "<path d='M" << plot_left << ' ' << plot.y(tick) << 'H' << plot_right
        << "' stroke='#ddd'/>\n";
    plot.label(plot_left - 8, plot.y(tick) + 4, "end", "#333", tick == error_ticks[0] ? "≤" : "",
               tick, '%');
  }
  for (int n = 0; n <= steps; ++n) {
    plot.label(plot.x(n * step), plot_bottom + 20, "middle", "#333", n * step);
  }
  plot.label((plot_left + plot_right) / 2, plot_bottom + 40, "middle", "#333", "Epochs");
  plot.label(16, 26, "start", "#333", "Character error");
  return plot;
}

}  // namespace

std::string csv_log(std::span<const LogRow> rows) {
  std::string csv = "lines,epoch,seconds,loss,train_cer,eval_cer\n";
  for (const LogRow& row : rows) {
    // Before the first line there is no loss or error of training.
    const std::string training =
        row.lines > 0 ? fixed(row.loss, 4) + ',' + fixed(row.train_error, 3) : ",";
    csv += std::to_string(row.lines) + ',' + fixed(row.epoch, 3) + ',' + fixed(row.seconds, 1) +
           ',' + training + ',' + (row.eval_error ? fixed(*row.eval_error, 3) : "") + '\n';
  }
  return csv;
}

std::string svg_curve(std::span<const LogRow> rows) {
  std::vector<Measurement> training;
  std::vector<Measurement> evaluation;
  for (const LogRow& row : rows) {
    if (row.lines > 0) training.push_back({row.epoch, row.train_error});
    if (row.eval_error) evaluation.push_back({row.epoch, *row.eval_error});
  }
  std::vector<Measurement> both = training;
  both.insert(both.end(), evaluation.begin(), evaluation.end());

  std::ostringstream svg;
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='404' viewBox='0 0 720 404' "
         "font-family='sans-serif' font-size='13'>\n"
         "<title>Character error during training</title>\n"
         "<rect width='720' height='404' fill='white'/>\n";
  const Plot plot = plot_for(svg, both);
  plot.label(200, 26, "start", train_colour, "— training lines");
  plot.curve(training, train_colour);
  if (!evaluation.empty()) {
    // Of equally good models, training keeps the last.
    const Measurement best =
        *std::ranges::min_element(evaluation.rbegin(), evaluation.rend(), {}, &Measurement::error);
    plot.curve(evaluation, eval_colour);
    plot.dot(best, eval_colour);
    plot.label(340, 26, "start", eval_colour, "— evaluation lines, best ", fixed(best.error, 2),
               "% at epoch ", std::round(best.epoch * 100) / 100);
  }
  return svg.str() + "</svg>\n";
}

}  // namespace recto::train
