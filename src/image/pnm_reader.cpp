// PBM, PGM, PPM and PAM. Leptonica reads these a byte at a time, and refuses most maximum values.
#include <algorithm>
#include <string>
#include <vector>

#include "image/format.hpp"
#include "image/readers.hpp"
#include "image/samples.hpp"

namespace recto {
namespace {

class Scanner {
 public:
  explicit Scanner(Bytes file) : file_(file) {}

  // Also consumes the one blank after the word.
  std::string_view word() {
    skip_blanks();
    const size_t start = at_;
    while (at_ < file_.size() && !is_blank(file_[at_]) && file_[at_] != '#') ++at_;
    const std::string_view text(reinterpret_cast<const char*>(file_.data()) + start, at_ - start);
    if (at_ < file_.size() && file_[at_] == '#') skip_comment();
    ++at_;
    return text;
  }

  int64_t number() {
    int64_t value = 0;
    for (const char digit : word()) {
      if (digit < '0' || digit > '9' || value > INT32_MAX) throw_damaged("PNM", "a number is bad");
      value = value * 10 + (digit - '0');
    }
    return value;
  }

  // The pixels of a plain PBM need no blanks between them.
  int bit() {
    skip_blanks();
    return int(file_[at_++] != '0');
  }

  const uint8_t* take(size_t count) {
    at_ += count;
    return slice(file_, at_ - count, count).data();
  }

  [[nodiscard]] size_t position() const { return at_; }

 private:
  static bool is_blank(uint8_t c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  void skip_comment() {
    while (at_ < file_.size() && file_[at_] != '\n' && file_[at_] != '\r') ++at_;
  }

  void skip_blanks() {
    for (; at_ < file_.size(); ++at_) {
      if (file_[at_] == '#') {
        skip_comment();
      } else if (!is_blank(file_[at_])) {
        return;
      }
    }
    throw_truncated();
  }

  Bytes file_;
  size_t at_ = 2;  // After the signature.
};

struct Header {
  int64_t width = 0;
  int64_t height = 0;
  int64_t channels = 1;
  int64_t full_scale = 1;
};

Header read_pam_header(Scanner& scanner) {
  Header header;
  for (std::string_view key = scanner.word(); key != "ENDHDR"; key = scanner.word()) {
    if (key == "WIDTH") header.width = scanner.number();
    if (key == "HEIGHT") header.height = scanner.number();
    if (key == "DEPTH") header.channels = scanner.number();
    if (key == "MAXVAL") header.full_scale = scanner.number();
  }
  return header;
}

Header read_header(Scanner& scanner, int kind) {
  if (kind == 7) return read_pam_header(scanner);
  Header header;
  header.width = scanner.number();
  header.height = scanner.number();
  if (kind % 3 != 1) header.full_scale = scanner.number();
  if (kind % 3 == 0) header.channels = 3;
  return header;
}

// 0 if the image is in text or its header is damaged, which shows when it is read.
uint64_t stored_bytes(Bytes file) {
  const int kind = file[1] - '0';
  if (kind <= 3) return 0;
  try {
    Scanner scanner(file);
    const auto [width, height, channels, full_scale] = read_header(scanner, kind);
    if (std::max(width, height) > INT32_MAX / 8 || channels > 4) return 0;
    const int64_t row = kind == 4 ? (width + 7) / 8 : width * channels * (full_scale > 255 ? 2 : 1);
    return scanner.position() + uint64_t(row * height);
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

std::vector<size_t> find_pnm_pages(Bytes file) {
  std::vector<size_t> starts;
  for (Bytes rest = file; is_pnm(rest);) {
    starts.push_back(file.size() - rest.size());
    check_any_file_may_have(starts.size());
    const uint64_t size = stored_bytes(rest);
    if (size == 0 || size >= rest.size()) break;
    rest = rest.subspan(size_t(size));
  }
  return starts;
}

// P1, P2 and P3 are bits, grey and colour as text; P4, P5 and P6 are the same in binary.
void read_pnm(Bytes file, RowSink& sink) {
  const int kind = file[1] - '0';
  Scanner scanner(file);
  const Header header = read_header(scanner, kind);
  const Point size = checked_size(header.width, header.height, sink.limits());
  if (header.channels < 1 || header.channels > 4 || header.full_scale < 1 ||
      header.full_scale > UINT16_MAX) {
    throw_damaged("PNM", "its header names no known kind of pixel");
  }
  check_holds(file.size(), kind == 4 ? 8 : 1, header.width * header.height * header.channels);
  const bool plain = kind <= 3;
  SampleLayout layout;
  layout.channels = int(header.channels);
  layout.full_scale = int(header.full_scale);
  layout.bits = plain || layout.full_scale > 255 ? 16 : 8;
  if (kind == 4) layout.bits = 1;
  if (kind == 1 || kind == 4) layout.model = ColourModel::inverted_grey;
  if (layout.channels >= 3) layout.model = ColourModel::rgb;
  if (layout.channels % 2 == 0) layout.alpha = Alpha::straight;

  SampleConverter converter(layout, size.x);
  sink.start({.size = size, .format = converter.format(), .resolution = {}});
  std::vector<uint8_t> parsed(size_t(layout.row_bytes(size.x)));
  for (int y = 0; y < size.y; ++y) {
    for (size_t i = 0; plain && i < parsed.size(); i += 2) {
      const int64_t sample =
          kind == 1 ? scanner.bit() : std::min(scanner.number(), header.full_scale);
      parsed[i] = uint8_t(sample >> 8);
      parsed[i + 1] = uint8_t(sample);
    }
    sink.add(converter.convert(plain ? parsed.data() : scanner.take(parsed.size())));
  }
}

}  // namespace recto
