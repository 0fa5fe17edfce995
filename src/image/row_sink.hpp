// Where every reader delivers a page, row by row, so that no full-size colour copy is needed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/deadline.hpp"
#include "base/limits.hpp"
#include "image/samples.hpp"
#include "image/stretch.hpp"
#include "image/transparency.hpp"

namespace recto {

struct PageHeader {
  Point size;
  int orientation = 1;
  Point resolution{};
};

// A size from a file's header. Throws if it is empty or over the limits. `codec_bytes` is the
// memory for each pixel that decoding takes beside the raster.
Point checked_size(int64_t width, int64_t height, const Limits& limits, int codec_bytes = 0);

// Pixels per inch from pixels per unit; 0 unless both are plausible.
Point resolution_from(double x, double y, double units_per_inch);
constexpr double centimetres_per_inch = 2.54;
constexpr double metres_per_inch = 0.0254;

class RowSink {
 public:
  RowSink(const Limits& limits, const Deadline& deadline) : limits_(limits), deadline_(deadline) {}
  RowSink(const RowSink&) = delete;
  RowSink& operator=(const RowSink&) = delete;
  virtual ~RowSink() = default;

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] const Deadline& deadline() const { return deadline_; }

  // Calls `read`, which delivers a page. Calls it again if the page's samples turn out to need
  // stretching, or its transparency a ground other than white.
  void receive(const std::function<void()>& read);

  // The size has passed checked_size(). Then come all the rows, from the top.
  void start(const PageHeader& header, SampleLayout layout);
  void add(const uint8_t* row);
  void add_all(const uint8_t* top_row, ptrdiff_t stride);
  void note_damage(const std::string& detail) { damage_ = detail; }
  void note_later_frames() { has_later_frames_ = true; }

  [[nodiscard]] const PageHeader& header() const { return header_; }

 protected:
  [[nodiscard]] PixelFormat format() const { return converter_->format(); }
  [[nodiscard]] const std::string& damage() const { return damage_; }
  [[nodiscard]] bool has_later_frames() const { return has_later_frames_; }

 private:
  virtual void on_start() = 0;
  // Transparency has been composed: the fourth byte of a pixel means nothing.
  virtual void on_row(int y, const uint8_t* row) = 0;

  Limits limits_;
  Deadline deadline_;
  PageHeader header_;
  std::optional<SampleConverter> converter_;
  SampleRange range_;
  Stretch stretch_;
  Compositor compositor_;
  int next_row_ = 0;
  std::string damage_;
  bool has_later_frames_ = false;
};

}  // namespace recto
