// PBM, PGM, PPM and PAM. Leptonica refuses most maximum values, misreads a plain PBM with no blanks
// between its pixels, and finds only the first image of a file.
#include "image/format.hpp"

namespace recto {
namespace {

bool is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

class Scanner {
 public:
  Scanner(const InputFile& file, uint64_t start) : at(start), file_(file) {}

  // The next character that is neither a blank nor in a comment, or `end`.
  int mark() {
    int c = next();
    while (is_blank(c)) c = next();
    return c;
  }

  // Also consumes the one blank after the word.
  std::string word() {
    std::string text;
    for (int c = mark(); c != end && !is_blank(c); c = next()) text += char(c);
    if (text.empty()) throw truncated();
    return text;
  }

  int64_t number() {
    int64_t value = 0;
    for (const char digit : word()) {
      if (digit < '0' || digit > '9' || value > INT32_MAX) throw damaged("PNM", "a number is bad");
      value = value * 10 + (digit - '0');
    }
    return value;
  }

  static constexpr int end = -1;
  uint64_t at;

 private:
  // A comment counts as the line end after it.
  int next() {
    for (bool in_comment = false;; in_comment = true) {
      if (at - buffered_from_ >= buffered_) buffered_ = file_.read(buffered_from_ = at, buffer_);
      if (buffered_ == 0) return end;
      const int c = buffer_[size_t(at++ - buffered_from_)];
      if (in_comment ? c == '\n' || c == '\r' : c != '#') return c;
    }
  }

  const InputFile& file_;
  std::array<uint8_t, 1024> buffer_{};
  uint64_t buffered_from_ = 0;
  size_t buffered_ = 0;
};

struct Header {
  bool plain = false;  // The samples are text. Each is delivered as 16 bits.
  int64_t width = 0;
  int64_t height = 0;
  SampleLayout layout;
};

// P1, P2 and P3 are bits, grey and colour as text; P4, P5 and P6 are the same in binary; P7 is PAM.
Header read_header(Scanner& scanner) {
  const int kind = scanner.word().back() - '0';
  const bool bitmap = kind == 1 || kind == 4;
  int64_t width = kind == 7 ? 0 : scanner.number();
  int64_t height = kind == 7 ? 0 : scanner.number();
  int64_t full_scale = kind == 7 || bitmap ? 1 : scanner.number();
  int64_t channels = kind % 3 == 0 ? 3 : 1;
  bool cmyk = false;
  for (std::string key; kind == 7 && (key = scanner.word()) != "ENDHDR";) {
    if (key == "WIDTH") width = scanner.number();
    if (key == "HEIGHT") height = scanner.number();
    if (key == "DEPTH") channels = scanner.number();
    if (key == "MAXVAL") full_scale = scanner.number();
    if (key == "TUPLTYPE") cmyk = scanner.word().starts_with("CMYK");
  }
  if (channels < (cmyk ? 4 : 1) || channels > (cmyk ? 5 : 4) || full_scale < 1 ||
      full_scale > UINT16_MAX) {
    throw damaged("PNM", "its header names no known kind of pixel");
  }
  const bool plain = kind <= 3;
  SampleLayout layout = plain_layout(int(channels), plain || full_scale > 255 ? 16
                                                    : bitmap                  ? 1
                                                                              : 8);
  if (cmyk) layout.alpha = channels == 5 ? Alpha::straight : Alpha::none;
  if (cmyk || bitmap) layout.model = cmyk ? ColourModel::cmyk : ColourModel::inverted_grey;
  layout.full_scale = int(full_scale);
  return {plain, width, height, layout};
}

}  // namespace

// Binary images may follow one another in a file, as from pdftoppm.
PageList find_pnm_pages(const InputFile& file) {
  PageList pages;
  Scanner scanner(file, 0);
  while (scanner.mark() == 'P' && is_pnm(file.bytes(--scanner.at, 3).bytes())) {
    pages.places.push_back(scanner.at);
    check_any_file_may_have(pages.places.size());
    try {
      const auto [plain, width, height, layout] = read_header(scanner);
      if (plain || std::max(width, height) > INT32_MAX / 8) break;
      scanner.at += uint64_t(layout.row_bytes(width) * height);
    } catch (const Error&) {
      break;  // It is thrown again when the page is read.
    }
  }
  return pages;
}

void read_pnm(const InputFile& file, uint64_t start, RowSink& sink) {
  Scanner scanner(file, start);
  const auto [plain, width, height, layout] = read_header(scanner);
  const Point size = checked_size(width, height, sink.limits());
  check_holds(file.size(), plain ? 2 : 1, layout.row_bytes(width) * height);
  sink.start({size}, layout);
  std::vector<uint8_t> row(size_t(layout.row_bytes(width)));
  for (int y = 0; y < size.y; ++y) {
    if (!plain && file.read(scanner.at + uint64_t{row.size()} * y, row) < row.size()) {
      throw truncated();
    }
    for (size_t i = 0; plain && i < row.size(); i += 2) {
      const bool bitmap = layout.model == ColourModel::inverted_grey;
      const int64_t sample = bitmap ? scanner.mark() - '0' : scanner.number();
      if (sample == Scanner::end - '0') throw truncated();
      row[i] = uint8_t(std::min<int64_t>(sample, UINT16_MAX) >> 8);
      row[i + 1] = uint8_t(sample);
    }
    sink.add(row.data());
  }
  if (plain && scanner.mark() == 'P') sink.note_later_frames();
}

}  // namespace recto
