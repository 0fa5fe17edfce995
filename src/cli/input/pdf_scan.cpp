#include "cli/input/pdf_scan.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

struct Rectangle {
  double left = HUGE_VAL;
  double bottom = HUGE_VAL;
  double right = -HUGE_VAL;
  double top = -HUGE_VAL;

  [[nodiscard]] double area() const { return (right - left) * (top - bottom); }
  [[nodiscard]] Rectangle within(const Rectangle& r) const {
    return {std::max(left, r.left), std::max(bottom, r.bottom), std::min(right, r.right),
            std::min(top, r.top)};
  }
  [[nodiscard]] bool covers(const Rectangle& r, double share) const {
    const Rectangle common = within(r);
    return common.left < common.right && common.area() >= share * r.area();
  }
};

// PostScript's: x' = a x + c y + e, and y' = b x + d y + f.
struct Matrix {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  void prepend(const Matrix& m) {
    *this = {m.a * a + m.b * c, m.a * b + m.b * d,     m.c * a + m.d * c,
             m.c * b + m.d * d, m.e * a + m.f * c + e, m.e * b + m.f * d + f};
  }
  void extend(Rectangle& r, double x, double y) const {
    const double u = a * x + c * y + e;
    const double v = b * x + d * y + f;
    r = {std::min(r.left, u), std::min(r.bottom, v), std::max(r.right, u), std::max(r.top, v)};
  }
};

struct GraphicsState {
  Matrix matrix;
  Rectangle clip;
  bool light_is_one = true;  // The fill colour is grey or RGB.
  std::vector<double> fill = {0};

  [[nodiscard]] bool fills_with(double level) const {
    return light_is_one && std::ranges::all_of(fill, [&](double v) { return v == level; });
  }
};

// Poppler writes one operator a line, after its operands.
struct Statement {
  explicit Statement(std::string_view line) {
    std::string text(line);
    std::ranges::replace_if(
        text, [](char c) { return c == '[' || c == ']'; }, ' ');
    for (std::string_view rest = text; !rest.empty();) {
      const std::string word(take_field(rest, ' '));
      char* end = nullptr;
      const double number = std::strtod(word.c_str(), &end);
      if (*end != '\0') {
        name = word;
      } else if (!word.empty()) {
        numbers.push_back(number);
      }
    }
  }

  [[nodiscard]] bool is(std::string_view wanted, size_t count) const {
    return name == wanted && numbers.size() == count;
  }

  std::string name;  // The last word that is no number.
  std::vector<double> numbers;
};

bool paints(std::string_view name) {
  constexpr std::string_view operators[] = {"f", "f*", "S", "sh", "shfill", "image", "exec"};
  return std::ranges::count(operators, name) > 0 || name.starts_with("Tj") ||
         name.ends_with("SH") || name.starts_with("pdfIm") || name.starts_with("pdfMask") ||
         name.starts_with("f_");
}

// Where the image's rows and columns run on a page whose y grows upwards.
int orientation_of(const Matrix& m) {
  if (std::abs(m.a) > std::abs(m.b)) return m.d > 0 ? (m.a > 0 ? 1 : 2) : (m.a > 0 ? 4 : 3);
  return m.b < 0 ? (m.c > 0 ? 6 : 5) : (m.c > 0 ? 7 : 8);
}

class Interpreter {
 public:
  // False once the page is known to be more than a scan.
  bool follow(std::string_view line) {
    const Statement statement(line);
    if (statement.name == "pdfIm" || statement.name == "pdfImM")
      return draw_image(statement.name == "pdfImM");
    if (statement.name == "f" && !found_ && state_.fills_with(1)) {  // A white ground.
      path_ = {};
      return true;
    }
    follow_geometry(statement);
    follow_colour(statement, line);
    return !paints(statement.name);
  }

  [[nodiscard]] std::optional<Scan> scan() const {
    return found_ ? std::optional(scan_) : std::nullopt;
  }

 private:
  void follow_geometry(const Statement& s) {
    const std::vector<double>& n = s.numbers;
    Matrix& matrix = state_.matrix;
    if (s.is("%%PageBoundingBox:", 4)) page_ = state_.clip = {n[0], n[1], n[2], n[3]};
    if (s.is("q", 0)) saved_.push_back(state_);
    if (s.is("Q", 0) && !saved_.empty()) {
      state_ = saved_.back();
      saved_.pop_back();
    }
    if (s.is("cm", 6)) matrix.prepend({n[0], n[1], n[2], n[3], n[4], n[5]});
    if (s.is("translate", 2)) matrix.prepend({.e = n[0], .f = n[1]});
    if (s.is("scale", 2)) matrix.prepend({.a = n[0], .d = n[1]});
    if (s.is("rotate", 1)) {
      for (const double angle : {90, 180, 270}) {
        if (angle <= n[0]) matrix.prepend({0, 1, -1, 0});
      }
    }
    if (s.is("m", 2) || s.is("l", 2)) matrix.extend(path_, n[0], n[1]);
    if (s.is("re", 4) || s.is("W", 4)) {
      matrix.extend(path_, n[0], n[1]);
      matrix.extend(path_, n[0] + n[2], n[1] + n[3]);
    }
    if (s.name == "W" || s.name == "W*") state_.clip = state_.clip.within(std::exchange(path_, {}));
  }

  void follow_colour(const Statement& s, std::string_view line) {
    if (s.name == "cs")
      state_.light_is_one = line.starts_with("/DeviceGray") || line.starts_with("/DeviceRGB");
    if (s.name == "sc") state_.fill = s.numbers;
    const auto side = [&] { return int32_t(std::clamp(s.numbers[0], 0.0, 1e9)); };
    if (s.is("/Width", 1)) scan_.size.x = side();
    if (s.is("/Height", 1)) scan_.size.y = side();
    if (s.name == "/Decode") {
      scan_.remapped = false;
      for (size_t i = 0; i < s.numbers.size(); ++i) scan_.remapped |= s.numbers[i] != double(i % 2);
    }
  }

  bool draw_image(bool is_stencil) {
    if (std::exchange(found_, true) || (is_stencil && !state_.fills_with(0))) return false;
    const Matrix& m = state_.matrix;
    const double width = std::max(std::abs(m.a), std::abs(m.b));
    const double height = std::max(std::abs(m.c), std::abs(m.d));
    const bool square = std::min(std::abs(m.a), std::abs(m.b)) < width / 1000 &&
                        std::min(std::abs(m.c), std::abs(m.d)) < height / 1000;
    Rectangle place;
    m.extend(place, 0, 0);
    m.extend(place, 1, 1);
    // Scanning programs leave a margin where the paper's shape differs from the image's.
    if (!square || !state_.clip.covers(place, 0.99) || !place.covers(page_, 0.8)) return false;

    const auto per_inch = [](int32_t pixels, double points) {
      return int32_t(std::lround(std::clamp(pixels * 72 / points, 1.0, 100'000.0)));
    };
    scan_.resolution = {per_inch(scan_.size.x, width), per_inch(scan_.size.y, height)};
    scan_.stencil = is_stencil;
    scan_.orientation = orientation_of(m);
    return true;
  }

  GraphicsState state_;
  std::vector<GraphicsState> saved_;
  Rectangle page_;
  Rectangle path_;
  Scan scan_;
  bool found_ = false;
};

// Drops all up to and including the first `mark`.
bool skip_past(std::string_view& text, std::string_view mark) {
  const size_t at = text.find(mark);
  if (at == std::string_view::npos) return false;
  text.remove_prefix(at + mark.size());
  return true;
}

}  // namespace

std::optional<Scan> find_bare_scan(std::string_view postscript) {
  if (!skip_past(postscript, "\n%%EndSetup\n")) return std::nullopt;
  Interpreter interpreter;
  while (!postscript.empty()) {
    const std::string_view line = take_field(postscript, '\n');
    if (line == "showpage") return interpreter.scan();
    if (!interpreter.follow(line)) break;
    if (line.starts_with("pdfIm") && !skip_past(postscript, "\n%-EOD-\n")) break;
  }
  return std::nullopt;
}

}  // namespace recto::cli
